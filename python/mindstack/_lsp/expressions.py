"""Finds the names in an expression."""

import re
from collections.abc import Iterator, Mapping

from .language import functions, inputs, members
from .mentions import Mention
from .tokens import Token

_PIECE = re.compile(r"(?<![\w.])[^\W\d][\w.]*|\d[\w.]*|[()]")
