"""Reference pool distributions from icepool, which shares no code with the bot."""

import icepool

from bot.shadowrun.dice.rules.dice_rules import EdgeUse

EXPLOSION_DEPTH = 12


def build_pool_die(pool, edge_use=None, edge_rating=0):
    """Return an icepool die whose outcomes are `(hits, is_glitch)`."""
    plain_die = icepool.Die([0, 0, 1])
    exploding_die = None
    if edge_use in (EdgeUse.BEFORE, EdgeUse.DICE):
        exploding_die = icepool.d6.explode(depth=EXPLOSION_DEPTH).map(lambda total: (total + 1) // 6)
    dice_count = pool + edge_rating if edge_use is EdgeUse.BEFORE else pool

    def score_face(face):
        if face == 6 and edge_use is EdgeUse.BEFORE:
            extra_hits = exploding_die
        elif face < 5 and edge_use is EdgeUse.REROLL:
            extra_hits = plain_die
        else:
            extra_hits = 0
        return icepool.vectorize(extra_hits + (face >= 5), int(face == 1))

    pool_die = (dice_count @ icepool.d6.map(score_face)).map(
        lambda hits, ones: (hits, ones * 2 >= dice_count and edge_use is not EdgeUse.NEGATE), star=True
    )
    if edge_use is EdgeUse.DICE:
        return icepool.map(
            lambda outcome, edge_hits: (outcome[0] + edge_hits, outcome[1]),
            pool_die,
            edge_rating @ exploding_die,
        )
    return pool_die
