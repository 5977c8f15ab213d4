"""The words that stand for the core's enums. A type checker needs them spelt out, so a test compares them."""

from typing import Literal, TypeAlias

Rules: TypeAlias = Literal["standard", "oolite"]
Axis: TypeAlias = Literal["x", "y", "z"]
Stance: TypeAlias = Literal["neutral", "friendly", "enemy"]
TaskOutcome: TypeAlias = Literal["succeeded", "failed", "timed_out", "cancelled"]
TaskStatus: TypeAlias = Literal["running", "succeeded", "failed"]
