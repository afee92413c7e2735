"""What each noun, relation, adjective and verb means. Importing a module registers its words."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
