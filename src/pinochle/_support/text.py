"""Typed and pasted text, reduced to one plain spelling so that it can be compared."""

from __future__ import annotations

_VARIANTS = {
    # Many fonts and keyboards lack the suits, so people take a shape that looks like one.
    "♤": "♠",
    **dict.fromkeys("♡❤❥❣🖤🤍💙💚💛💜🧡💗💖", "♥"),
    **dict.fromkeys("♢◆◇◊⬥⬦⬧⬨⧫⋄🔶🔷🔸🔹💎", "♦"),
    **dict.fromkeys("♧☘🍀", "♣"),
    **dict.fromkeys("\ufe0e\ufe0f", ""),  # they choose between the text and the emoji form of a symbol
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("‘’‚", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("✕✖⨯", "×"),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    "\u20e3": "",  # the keycap around an emoji digit
    "🔟": "10",
    "🅰": "a",
    **dict.fromkeys("∅Øø", "-"),
    **dict.fromkeys("、・‧", ","),
    "│": "|",
    "\u2800": " ",  # the blank that keeps its width where a forum would drop spaces
    "。": ".",
    "…": "...",
}


def fold_character(character: str) -> str:
    """What a character stands for: plain, lower case, and nothing if it is invisible."""
    if character.isascii():
        return character.lower()
    import unicodedata

    if character in _VARIANTS:
        return _VARIANTS[character]
    # A right-to-left override shows text in another order than it is read, so it stays and is refused.
    if unicodedata.category(character) == "Cf" and character != "\u202e":
        return ""
    if character.isspace():
        return " "
    # Only changes of width and font: the full compatibility mapping would also turn ² into 2 and ª into a.
    if unicodedata.decomposition(character).startswith(("<wide>", "<font>", "<small>")):
        return unicodedata.normalize("NFKC", character).lower()
    return character


def fold(word: str) -> str:
    """A word in its plain spelling, without the spaces and quotes around it."""
    plain = word.lower() if word.isascii() else "".join(map(fold_character, word))
    return plain.strip().strip("'\"").strip()
