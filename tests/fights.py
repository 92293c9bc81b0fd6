"""What the tests of World of Darkness combat share."""

from rules.wod.health.track import wounds

FIGHTER = "Str 3, Dex 2, Wits 2, Sta 2, Brawl 2, Weaponry 2, Firearms 1, Resolve 2, Composure 2"


def duel(play, rules, mara="", bo="", *, scene=False):
    """Two players' characters, whose sheets are open: Health 7, Defense 2, Willpower 4."""
    play(f"""
        st> /table setup rules:{rules}
        ana> /character create name:Mara traits:{FIGHTER}, {mara}
        ben> /character create name:Bo traits:{FIGHTER}, {bo}
    """)
    if scene:
        play("""
            st> /scene start
            ana> /scene join initiative:10
            ben> /scene join initiative:5
        """)


def roll(play, line, *faces):
    """Play a line on these faces, after which every die fails."""
    queue = play.practice.chance.queue
    queue.clear()
    queue.extend([*faces, *[2] * 100])
    played = play(line)
    queue.clear()
    return played


def scoring(play, successes, line):
    """Play a line whose dice show so many 8s, and then 2s."""
    return roll(play, line, *[8] * successes)


def hit(play, successes, options=""):
    """The ST has Mara attack Bo, so that nothing waits for Apply."""
    return scoring(play, successes, f"st> /attack who:Mara target:Bo {options}")


def track(play, name="Bo"):
    """`ALLB`."""
    return "".join(box.type[0].upper() for box in wounds(play.table(), play.character(name)))


def hurt(play, amount, kind, more="", name="Bo"):
    return play(f"st> /health damage who:{name} amount:{amount} type:{kind} {more}")


def mend(play, name="Bo"):
    return play(f"st> /health heal who:{name} amount:99")


def next_round(play, turns=2):
    return [play("st> /scene next") for _ in range(turns)][-1]


def clock(play, period="night", count=1):
    play(f"st> /st clock next:{period} count:{count}")
    return play("st> [Confirm]")


def switch(play, rule, value):
    assert "→" in (played := play(f"st> /rules set rule:{rule} value:{value}")) or " is " in played
