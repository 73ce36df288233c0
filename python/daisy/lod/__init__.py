"""Spending detail where players look: tiers and crowds."""
