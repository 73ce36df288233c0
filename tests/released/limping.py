"""Part of hamlet.gd's game, which must never be edited."""

import daisy


class Limping(daisy.NPCEntity):
    walks = daisy.state(0)

    def on_order(self, order):
        self.walks += 1
        order.stance = daisy.Stance.CROUCH
