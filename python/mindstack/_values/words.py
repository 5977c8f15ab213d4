"""The words that stand for the core's enums. A type checker needs them spelt out, so a test compares them."""

from typing import Literal, TypeAlias

Rules: TypeAlias = Literal["standard", "oolite"]
Axis: TypeAlias = Literal["x", "y", "z"]
Stance: TypeAlias = Literal["neutral", "friendly", "enemy"]
SightObstacle: TypeAlias = Literal[
    "none",
    "no_eyes",
    "senses_off",
    "dormant",
    "no_threat",
    "already_noticed",
    "outside_field",
    "outside_vertical_field",
    "too_far",
    "too_dark",
    "no_neighbor",
    "crowded_out",
    "not_yet_looked",
    "unanswered",
    "blocked",
]
TaskOutcome: TypeAlias = Literal["succeeded", "failed", "timed_out", "cancelled"]
TaskStatus: TypeAlias = Literal["running", "succeeded", "failed"]
