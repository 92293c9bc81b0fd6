"""Damage, healing, turns, undo and restarts in any order, through the real bot."""

import shutil
from contextlib import ExitStack
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec import json

from rules.combat.blows import Blow
from rules.engine.documents import KINDS
from rules.model.effects import effects_on
from rules.model.scene import Scene
from rules.wod.health.boxes import TYPES
from rules.wod.health.track import Track, health
from tests.harness import playing
from tests.rules.wod.health import naive

ARMOR = 1
kinds = st.sampled_from(TYPES)


class Fight(RuleBasedStateMachine):
    """Thug, whom nobody hurts, has the turn between steps; Bo takes the punishment."""

    def __init__(self, folder):
        super().__init__()
        self.exits = ExitStack()
        self.play = self.exits.enter_context(playing(folder))
        self.play("""
            st> /table setup rules:gritty
            ben> /character create name:Bo traits:Sta 3, Armor 1/1
            st> /scene start
            st> /scene add name:Thug initiative:9 traits:Str 4, Weaponry 3, knife
            ben> /scene join initiative:1
        """)
        self.row = [naive.BLANK] * 8
        self.past = []

    def teardown(self):
        self.exits.close()

    def documents(self):
        stored = self.play.snapshot().documents
        return {
            (kind, key): json.decode(body, type=KINDS[kind])
            for kind, bodies in stored.items()
            for key, body in bodies.items()
            if KINDS[kind].UNDOABLE
        }

    def do(self, line):
        self.past.append((self.row, self.documents()))
        return self.play(line)

    def take(self, amount, kind):
        for _ in range(amount):
            self.row = naive.damage(self.row, kind[0].upper())

    @rule(amount=st.integers(1, 4), kind=kinds, source=st.sampled_from(["exact", "blade"]))
    def damage(self, amount, kind, source):
        self.do(f"st> /health damage who:Bo amount:{amount} type:{kind} source:{source} force:True")
        self.take(amount, kind)

    @rule()
    def attack(self):
        played = self.do("st> /attack who:Thug target:Bo force:True")
        for blow in played.facts(Blow):
            self.take(blow.damage.total - ARMOR, "lethal")

    @rule(amount=st.integers(1, 4), kind=st.none() | kinds)
    def heal(self, amount, kind):
        line = f"ben> /health heal amount:{amount}" + (f" type:{kind}" if kind else "")
        letter = kind and kind[0].upper()
        if naive.heal(self.row, letter) == self.row:
            assert "to heal" in self.play.refused(line)
            return
        self.do(line)
        for _ in range(amount):
            self.row = naive.heal(self.row, letter)

    @rule(stamina=st.integers(1, 5))
    def change_health(self, stamina):
        if stamina + 5 != len(self.row):
            self.do(f"st> /character set who:Bo traits:Sta {stamina}")
            self.row = naive.resize(self.row, stamina + 5)

    @rule()
    def play_a_round(self):
        bo = self.play.character("Bo")
        bleeds = sum(effect.name == "bleeding" for effect in effects_on(self.play.table(), bo))
        self.do("st> /scene next")
        for _ in range(bleeds):
            # The drop that would kill a player's character waits for an ST, who never answers.
            if naive.damage(self.row, "B")[-1] != "A":
                self.take(1, "bashing")
        if self.scene().turn == bo.id:
            self.do("st> /scene next")

    def scene(self):
        return self.play.table().all(Scene)[0]

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        while True:
            self.row, documents = self.past.pop()
            self.play("st> /undo")
            assert self.documents() == documents
            if self.scene().turn != self.play.character("Bo").id:
                return

    @precondition(lambda self: self.past)
    @rule()
    def restart(self):
        before = self.documents()
        self.play("! restart")
        assert self.documents() == before

    @invariant()
    def the_stored_track_is_sorted_in_bounds_and_the_models(self):
        table, bo = self.play.table(), self.play.character("Bo")
        types = [box.type for box in table.one(Track, bo.id).boxes]
        assert types == sorted(types, key=TYPES.index, reverse=True)
        assert len(types) <= health(table, bo) == len(self.row)
        assert [kind[0].upper() for kind in types] == [box for box in self.row if box.strip()]


def test_the_track_holds_through_any_fight(tmp_path, migrated):
    numbers = count()

    def fight():
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        shutil.copy(migrated, folder)
        return Fight(folder)

    run_state_machine_as_test(fight, settings=settings(max_examples=8, stateful_step_count=18))
