"""A rule set as plain data: its options, their checks, the presets and rule files."""

from .rules import DEFAULT_RULES, Rules, RulesLike, resolve_rules

__all__ = ["DEFAULT_RULES", "Rules", "RulesLike", "resolve_rules"]
