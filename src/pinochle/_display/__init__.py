"""Tables and plots, made from plain rows."""
