"""Running scenes without a window, and drawing what came of it. No game gets this."""
