"""What operators rely on: `python -m fairtable_KIND`, the `FAIRTABLE_*` settings and the metrics."""

import ast
import inspect
import pkgutil
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

from prometheus_client.metrics import MetricWrapperBase
from pydantic import BaseModel

from .entry import Inventory, entry

# These are not services, and would run on being imported.
_SCRIPTS = ("fairtable_cli.__main__", "fairtable_pictures.__main__")
# The release builds some names of settings from a stem, as in `secret("STORE")`.
_SUFFIXES = {
    "_required": [""],
    "secret": ["", "_FILE"],
    "required_secret": ["", "_FILE"],
    "seed": ["", "_FILE"],
    "milliseconds": ["_SECONDS"],
}


def describe() -> Inventory:
    inventory = {}
    for module in _modules():
        package, _, rest = module.__name__.partition(".")
        if rest == "__main__":
            inventory[f"python -m {package}"] = entry()
        inventory |= {f"the setting {name}": entry() for name in (*_fields(module), *_read_directly(module))}
        for value in vars(module).values():
            if isinstance(value, MetricWrapperBase):
                (metric,) = value.describe()
                labels = [f"has the label {label}" for label in value._labelnames]
                inventory[f"the metric {metric.name}"] = entry([f"is a {metric.type}", *labels])
    return inventory


def _modules() -> Iterator[ModuleType]:
    for top in pkgutil.iter_modules():
        if top.ispkg and top.name.startswith("fairtable_"):
            for each in pkgutil.walk_packages(import_module(top.name).__path__, f"{top.name}."):
                if each.name not in _SCRIPTS:
                    yield import_module(each.name)


def _fields(module: ModuleType) -> Iterator[str]:
    """The variables of the module's pydantic-settings classes."""
    for cls in vars(module).values():
        if isinstance(cls, type) and issubclass(cls, BaseModel):
            prefix = str(cls.model_config.get("env_prefix", ""))
            for name, field in cls.model_fields.items():
                aliases = getattr(field.validation_alias, "choices", [field.validation_alias or prefix + name])
                variables = [str(alias).upper() for alias in aliases]
                yield from (variable for variable in variables if variable.startswith("FAIRTABLE_"))


def _read_directly(module: ModuleType) -> Iterator[str]:
    for node in ast.walk(ast.parse(Path(inspect.getfile(module)).read_bytes())):
        match node:
            case ast.Constant(value=str(name)) if re.fullmatch(r"FAIRTABLE_\w+[A-Z]", name):
                yield name
            case ast.Call(func=ast.Name(id=reader), args=[ast.Constant(value=str(stem)), *_]):
                yield from (f"FAIRTABLE_{stem}{suffix}" for suffix in _SUFFIXES.get(reader, ()))
            case ast.JoinedStr(values=[ast.Constant(value="FAIRTABLE_TLS_"), _, ast.Constant(value="_FILE")]):
                yield from (f"FAIRTABLE_TLS_{part}_FILE" for part in ("CA", "CERT", "KEY"))
