"""How pydantic reads, dumps and describes the library's types.

A class takes part by setting `__get_pydantic_core_schema__` to what one of these functions returns. Only
pydantic calls that hook, so the library never imports it first.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache
from typing import Annotated, Any, TypeAlias, cast

from .errors import PinochleError, about

JsonSchema: TypeAlias = dict[str, Any]


def as_text(*examples: str, also: tuple[str, ...] = ()) -> Any:
    """For a value that its constructor reads and `str` dumps. `also` names the other JSON types it reads."""

    def annotate(cls: Any) -> object:
        described = {"description": _summary(cls), "examples": list(examples)}
        dumped: JsonSchema = {"type": "string"}
        forms: list[JsonSchema] = [{"type": kind} for kind in ("string", *also)]
        if issubclass(cls, Enum):
            dumped["enum"] = list(map(str, cls))
            forms.append({"enum": [member.value for member in cls]})
        return _converted(
            cls, Any, cls, str, validation=described | {"anyOf": forms}, serialization=described | dumped
        )

    return _hook(annotate)


def as_result(shape: Callable[[Any], object]) -> Any:
    """For what `to_dict` dumps. `shape(cls)` is the dict's type, or the type under each key.

    Such a dict is read by the class's `from_dict`. Without one, it is checked and stays a dict.
    """

    def annotate(cls: Any) -> object:
        from pydantic import TypeAdapter

        typed = _dict_type(cls, shape(cls))
        if hasattr(cls, "from_dict"):
            sent_back = {"type": "object", "description": f"A {cls.__name__}, as a response gave it."}
            return _converted(cls, typed, cls.from_dict, cls.to_dict, validation=sent_back)
        adapter = cache(lambda: TypeAdapter(typed))

        def check(given: object) -> object:
            return adapter().dump_python(adapter().validate_python(given), mode="json")

        return _converted(cls, typed, check, cls.to_dict)

    return _hook(annotate)


def as_form(*names: str) -> Any:
    """For a class with `named`, `from_dict`, `to_dict` and `schema`. Text is a name, never a path."""

    def annotate(cls: Any) -> object:
        from typing_extensions import TypeAliasType  # pydantic requires it

        def read(given: object) -> object:
            with about(cls.__name__.lower() if isinstance(given, str) else None):
                return cls.named(given) if isinstance(given, str) else cls.from_dict(given)

        form = {key: value for key, value in cls.schema().items() if key != "$schema"}
        either = {"anyOf": [{"type": "string", "examples": list(names)}, form]}
        annotation = _converted(cls, Any, read, cls.to_dict, validation=either, serialization=form)
        return TypeAliasType(cls.__name__, annotation)  # so that a schema holds it once, by name

    return _hook(annotate)


def _hook(annotate: Callable[[Any], object]) -> Any:
    # Pydantic would give a second annotation of the same class a second name.
    annotation: Callable[[Any], object] = cache(annotate)
    return classmethod(lambda cls, _, handler: handler.generate_schema(annotation(cls)))


def _dict_type(cls: type, shape: object) -> Any:
    import typing_extensions

    if not isinstance(shape, Mapping):
        return shape
    typed = cast(Any, typing_extensions).TypedDict(cls.__name__, shape)
    typed.__doc__ = _summary(cls)
    return typed


def _converted(
    cls: type,
    shape: object,
    read: Callable[[Any], object],
    dump: Callable[[Any], object],
    **by_mode: JsonSchema,
) -> object:
    """An annotation that `read` validates and `dump` serializes. `shape` only describes it."""
    from pydantic import PlainSerializer, WithJsonSchema, WrapValidator
    from pydantic_core import PydanticSerializationUnexpectedValue

    def validate(value: object, _: object) -> object:
        if isinstance(value, cls):
            return value
        if isinstance(value, bool):  # an enum would take it for 0 or 1
            raise PinochleError(f"expected a {cls.__name__}, got {value}")
        try:
            return read(value)
        except TypeError as error:  # pydantic reports only a ValueError as bad input
            raise PinochleError(str(error)) from None

    def serialize(value):  # type: ignore[no-untyped-def]  # a return type would replace `shape`
        if isinstance(value, cls):
            return dump(value)
        if type(value) is dict and hasattr(cls, "to_dict"):
            return value
        # On this error a union tries its next type.
        raise PydanticSerializationUnexpectedValue(f"expected a {cls.__name__}")

    schemas = [WithJsonSchema(schema, mode) for mode, schema in by_mode.items()]  # type: ignore[arg-type]
    return Annotated[shape, WrapValidator(validate), PlainSerializer(serialize), *schemas]


def _summary(cls: type) -> str:
    return " ".join((cls.__doc__ or "").partition("\n\n")[0].split())
