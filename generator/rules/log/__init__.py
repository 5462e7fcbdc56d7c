"""The rules of play: whether they make sense, and whether a played game kept to them."""

from generator.rules.log.judge import Verdict, judge_log
from generator.rules.log.soundness import check_play

__all__ = ["Verdict", "check_play", "judge_log"]
