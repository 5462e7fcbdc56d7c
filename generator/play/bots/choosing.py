"""The bots by their names."""

from random import Random
from typing import Protocol

from generator.play.bots import BotName
from generator.play.bots.lookahead import Greedy, Search
from generator.play.bots.plans import Plan
from generator.play.bots.solver import solver_for
from generator.play.engine.core import Engine
from generator.play.engine.state import State


class Bot(Protocol):
    def choose(self, state: State, random: Random) -> Plan:
        """Depends on nothing else, so that a game is the same on whichever core it is played."""


class RandomBot:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def choose(self, state: State, random: Random) -> Plan:
        return Plan(random.choice(self.engine.actions(state)))


def bot_named(name: BotName, engine: Engine) -> Bot:
    if name == "search":
        return solver_for(engine) or Search(engine)
    return Greedy(engine) if name == "greedy" else RandomBot(engine)
