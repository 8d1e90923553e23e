"""The settings that an editor gives. What is checked is the project's matter, not theirs."""

from typing import NamedTuple

from onoma.core.problems import InputError

_CHOICES: dict[str, tuple[object, ...]] = {
    "checkOn": ("type", "save"),
    "show": ("focused", "all", "warnings"),
    "inlayHints": (False, True),
}


class Options(NamedTuple):
    check_on: str = "type"
    show: str = "focused"
    inlay_hints: bool = False

    def updated(self, settings: object) -> "Options":
        """These options with the editor's settings over them, in a section `onoma` or bare."""
        if isinstance(settings, dict):
            settings = settings.get("onoma", settings)
        if not isinstance(settings, dict):
            return self
        for name, choices in _CHOICES.items():
            if settings.get(name) is not None and settings[name] not in choices:
                allowed = " or ".join(str(choice).lower() for choice in choices)
                raise InputError(f"The setting onoma.{name} must be {allowed}, not {settings[name]!r}.")
        given = {name: value for name, value in settings.items() if value is not None}
        return Options(
            given.get("checkOn", self.check_on),
            given.get("show", self.show),
            given.get("inlayHints", self.inlay_hints),
        )
