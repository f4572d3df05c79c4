"""Writes rustdoc's types, bounds and generics as Rust that another crate can compile."""

from dataclasses import dataclass, replace

from api import Api, Crate, Json, kind_of

# rustdoc gives where an item is defined, which is often a private module.
PUBLIC_MODULES = {
    "core::iter::traits": "std::iter",
    "core::sync::atomic": "std::sync::atomic",
    "std::sync::mpsc": "std::sync::mpsc",
    "serde_core::de": "serde::de",
    "serde_core::ser": "serde::ser",
}


class UnnameableError(Exception):
    """No user can write this type or trait."""


@dataclass(frozen=True)
class Syntax:
    api: Api
    crate: Crate
    self_type: str = "Self"
    # What an elided lifetime is written as.
    elided: str = "'_"

    def name(self, number: int) -> str:
        key = self.crate.key(number)
        if key is None:
            raise UnnameableError(number)
        origin, *modules, name = key[0].split("::")
        if origin in self.api.crates:
            if key not in self.api.exports:
                raise UnnameableError(key[0])
            return self.api.exports[key].paths[0]
        for private, public in PUBLIC_MODULES.items():
            if key[0].startswith(private + "::"):
                return f"{public}::{name}"
        if origin in ("core", "alloc", "std"):
            return f"std::{modules[0]}::{name}"
        return f"{origin}::{name}"

    def path(self, path: Json, more: list[str] | None = None) -> str:
        name = self.name(path["id"])
        match kind_of(path["args"] or "none"):
            case "parenthesized", call:
                return name + self._call(call["inputs"], call["output"])
            case "angle_bracketed", given:
                arguments = [self._argument(it) for it in given["args"]]
                arguments += [self._constraint(it) for it in given["constraints"]]
                return name + angled(arguments + (more or []))
        return name + angled(more or [])

    def type(self, type_: Json) -> str:
        match kind_of(type_):
            case "resolved_path", path:
                return self.path(path)
            case "generic", "Self":
                return self.self_type
            case "primitive", "never":
                return "!"
            case "generic" | "primitive", name:
                return str(name)
            case "tuple", [only]:
                return f"({self.type(only)},)"
            case "tuple", parts:
                return f"({', '.join(map(self.type, parts))})"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", to:
                lifetime = f"{self._lifetime(to['lifetime'])} ".removeprefix("'_ ")
                return f"&{lifetime}{'mut ' * to['is_mutable']}{self._pointee(to['type'])}"
            case "raw_pointer", to:
                return f"*{'mut' if to['is_mutable'] else 'const'} {self._pointee(to['type'])}"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", object_:
                traits = [self._for(it) + self.path(it["trait"]) for it in object_["traits"]]
                lifetimes = [self._lifetime(object_["lifetime"])] if object_["lifetime"] else []
                return "dyn " + " + ".join(traits + lifetimes)
            case "function_pointer", pointer:
                inputs = [it for _, it in pointer["sig"]["inputs"]]
                return f"{self._for(pointer)}fn{self._call(inputs, pointer['sig']['output'])}"
            case "qualified_path", part:
                owner = self.type(part["self_type"])
                if part["trait"] and part["trait"]["path"]:
                    return f"<{owner} as {self.path(part['trait'])}>::{part['name']}"
                return f"<{owner}>::{part['name']}"
        raise SystemExit(f"cannot write the type {type_}")

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(map(self._bound, bounds))

    def parameters(self, *generics: Json) -> list[str]:
        """Their declarations, without bounds, lifetimes first."""
        declared = []
        for parameter in written_parameters(*generics):
            constant = parameter["kind"].get("const")
            name = parameter["name"]
            declared.append(f"const {name}: {self.type(constant['type'])}" if constant else name)
        return declared

    def predicates(self, *generics: Json) -> list[str]:
        """All their bounds, as parts of a `where` clause."""
        found = []
        for parameter in written_parameters(*generics):
            match kind_of(parameter["kind"]):
                case "lifetime", {"outlives": [_, *_] as outlives}:
                    found.append(f"{parameter['name']}: {' + '.join(outlives)}")
                case "type", {"bounds": [_, *_] as bounds}:
                    found.append(f"{parameter['name']}: {self.bounds(bounds)}")
        for predicate in (it for each in generics for it in each["where_predicates"]):
            match kind_of(predicate):
                case "bound_predicate", it:
                    bounded = self._for(it) + self.type(it["type"])
                    found.append(f"{bounded}: {self.bounds(it['bounds'])}")
                case "lifetime_predicate", it:
                    found.append(f"{it['lifetime']}: {' + '.join(it['outlives'])}")
                case _:
                    raise SystemExit(f"cannot write the predicate {predicate}")
        return found

    def _bound(self, bound: Json) -> str:
        match kind_of(bound):
            case "trait_bound", it:
                maybe = "?" if it["modifier"] == "maybe" else ""
                return self._for(it) + maybe + self.path(it["trait"])
            case "written", text:
                # Not rustdoc's: a bound that the generator adds.
                return str(text)
            case "outlives", lifetime:
                return self._lifetime(lifetime)
            case "use", captured:
                return f"use<{', '.join(self._lifetime(kind_of(it)[1]) for it in captured)}>"
        raise SystemExit(f"cannot write the bound {bound}")

    def _argument(self, argument: Json) -> str:
        match kind_of(argument):
            case "lifetime", lifetime:
                return self._lifetime(lifetime)
            case "type", type_:
                return self.type(type_)
            case "const", constant:
                return str(constant["expr"])
        raise SystemExit(f"cannot write the argument {argument}")

    def _constraint(self, constraint: Json) -> str:
        match kind_of(constraint["binding"]):
            case "equality", term:
                return f"{constraint['name']} = {self._argument(term)}"
            case _, bounds:
                return f"{constraint['name']}: {self.bounds(bounds)}"

    def _call(self, inputs: list[Json], output: Json | None) -> str:
        # A callback's elided lifetimes are its own.
        inner = replace(self, elided="'_")
        result = f" -> {inner.type(output)}" if output else ""
        return f"({', '.join(map(inner.type, inputs))}){result}"

    def _for(self, binder: Json) -> str:
        names = [it["name"] for it in binder["generic_params"]]
        return f"for{angled(names)} " if names else ""

    def _lifetime(self, lifetime: str | None) -> str:
        return self.elided if lifetime in (None, "'_") else str(lifetime)

    def _pointee(self, type_: Json) -> str:
        written = self.type(type_)
        is_sum = kind_of(type_)[0] in ("dyn_trait", "impl_trait") and " + " in written
        return f"({written})" if is_sum else written


def written_parameters(*generics: Json) -> list[Json]:
    """Leaves out those that stand for an `impl Trait` argument."""
    every = [it for each in generics for it in each["params"]]
    written = [it for it in every if not it["kind"].get("type", {}).get("is_synthetic")]
    return sorted(written, key=lambda it: "lifetime" not in it["kind"])


def parameter_names(*generics: Json) -> list[str]:
    return [it["name"] for it in written_parameters(*generics)]


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


def where(predicates: list[str]) -> str:
    return f" where {', '.join(predicates)}" if predicates else ""
