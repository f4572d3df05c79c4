"""Writes the uses of one item: lines of Rust that compile only while it is as it was released."""

from collections.abc import Iterator
from dataclasses import replace

from api import Api, Export, Json, kind_of
from syntax import Syntax, UnnameableError, angled, parameter_names, where

NO_GENERICS: Json = {"params": [], "where_predicates": []}
# Stable Rust cannot name the compiler's own traits, and no user calls `Drop`.
UNPINNED_TRAITS = ("StructuralPartialEq", "Freeze", "UnsafeUnpin", "TrivialClone", "Drop")
# Its traits are how a snapshot is stored, and no version reads another's.
UNPINNED_CRATES = ("rkyv",)


def uses(api: Api, export: Export) -> Iterator[str]:
    first, *others = export.paths
    yield f"use {first} as _;"
    yield from (f"same!({first}, {other});" for other in others)
    if export.definition is None:
        return
    crate, item = export.definition
    syntax = Syntax(api, crate)
    match kind_of(item["inner"]):
        case "function", function:
            yield call(syntax, first, function, NO_GENERICS)
        case "constant", constant:
            written = replace(syntax, elided="'static").type(constant["type"])
            yield f"const _: {written} = {first};"
        case "type_alias", alias:
            own = first + angled(parameter_names(alias["generics"]))
            body = has_type(syntax.type(alias["type"]), "it")
            yield generic(syntax, "alias", alias["generics"], f"(it: *const {own})", body)
        case "struct" | "enum" as kind, definition:
            generics = definition["generics"]
            syntax = replace(syntax, self_type=first + angled(parameter_names(generics)))
            shape = struct_shape if kind == "struct" else enum_shape
            yield from shape(syntax, first, item)
            yield from implementations(syntax, definition["impls"], generics)
        case "trait", trait:
            yield from trait_uses(syntax, first, trait)
            yield from implementations(syntax, trait["implementations"], NO_GENERICS)
        case "module" | "macro", _:
            pass
        case kind, _:
            raise SystemExit(f"cannot pin {first}, which is a {kind}")


def has_type(type_: str, pointer: str) -> str:
    """A reference would also pass for any type that dereferences to this one."""
    return f"let _: *const {type_} = {pointer};"


def generic(syntax: Syntax, name: str, generics: Json, signature: str, body: str) -> str:
    parameters = angled(syntax.parameters(generics))
    return f"fn {name}{parameters}{signature}{where(syntax.predicates(generics))} {{ {body} }}"


def signature(syntax: Syntax, name: str, function: Json, outer: Json, method: bool = False) -> str:
    """A function's head. Unless it is to be a `method`, its `self` becomes a plain argument."""
    parameters = syntax.parameters(outer, function["generics"])
    inputs = function["sig"]["inputs"]
    arguments = [f"a{index}: {syntax.type(type_)}" for index, (_, type_) in enumerate(inputs)]
    result_syntax = syntax
    if inputs and inputs[0][0] == "self":
        receiver = inputs[0][1]
        if method:
            arguments[0] = f"self: {syntax.type(receiver)}"
        elif borrow := receiver.get("borrowed_ref"):
            # The result's elided lifetimes are those of `self`.
            result_syntax = replace(syntax, elided=borrow["lifetime"] or "'this")
            arguments[0] = f"a0: {result_syntax.type(receiver)}"
            parameters = parameters if borrow["lifetime"] else ["'this", *parameters]
    output = function["sig"]["output"]
    result = f" -> {result_syntax.type(output)}" if output else ""
    header = function["header"]
    words = "".join(f"{it} " for it in ("const", "async", "unsafe") if header[f"is_{it}"])
    bounds = where(syntax.predicates(outer, function["generics"]))
    return f"{words}fn {name}{angled(parameters)}({', '.join(arguments)}){result}{bounds}"


def call(syntax: Syntax, path: str, function: Json, outer: Json) -> str:
    """A function with the released signature, which hands its arguments on."""
    types = [it for it in parameter_names(function["generics"]) if not it.startswith("'")]
    turbofish = f"::{angled(types)}" if types else ""
    arguments = ", ".join(f"a{index}" for index in range(len(function["sig"]["inputs"])))
    wait = ".await" * function["header"]["is_async"]
    head = signature(syntax, f"call_{path.split('::')[-1]}", function, outer)
    return f"{head} {{ {path}{turbofish}({arguments}){wait} }}"


def member(syntax: Syntax, owner: str, item: Json, outer: Json) -> Iterator[str]:
    path = f"{owner}::{item['name']}"
    match kind_of(item["inner"]):
        case "function", function:
            yield call(syntax, path, function, outer)
        case "assoc_const", constant:
            written = replace(syntax, elided="'static").type(constant["type"])
            body = f"let _: {written} = {path};"
            yield generic(syntax, f"value_{item['name']}", outer, "()", body)


def fields_of(syntax: Syntax, shape: Json | str) -> tuple[list[tuple[str, str]], bool]:
    """The names and types of a struct's or variant's public fields, and whether that is all."""
    match kind_of(shape):
        case "tuple", numbers:
            public = [it for it in numbers if it is not None]
            is_all = len(public) == len(numbers)
        case "plain" | "struct", {"fields": public, "has_stripped_fields": has_private}:
            is_all = not has_private
        case _:
            return [], True
    fields = syntax.crate.items(public)
    is_all = is_all and len(fields) == len(public)
    return [(it["name"], syntax.type(it["inner"]["struct_field"])) for it in fields], is_all


def construction(syntax: Syntax, name: str, path: str, shape: Json | str, generics: Json) -> str:
    fields, _ = fields_of(syntax, shape)
    arguments = ", ".join(f"a{index}: {type_}" for index, (_, type_) in enumerate(fields))
    match kind_of(shape):
        case "tuple", _:
            values = "(" + ", ".join(f"a{index}" for index in range(len(fields))) + ")"
        case _, None:
            values = ""
        case _:
            named = (f"{field}: a{index}" for index, (field, _) in enumerate(fields))
            values = " { " + ", ".join(named) + " }"
    return generic(syntax, name, generics, f"({arguments}) -> {syntax.self_type}", path + values)


def is_exhaustive(item: Json) -> bool:
    return "non_exhaustive" not in item["attrs"]


def struct_shape(syntax: Syntax, path: str, item: Json) -> Iterator[str]:
    struct = item["inner"]["struct"]
    fields, is_all = fields_of(syntax, struct["kind"])
    for name, type_ in fields:
        body = has_type(type_, f"&raw const it.{name}")
        argument = f"(it: &{syntax.self_type})"
        yield generic(syntax, f"field_{name}", struct["generics"], argument, body)
    if is_all and is_exhaustive(item):
        yield construction(syntax, "build", path, struct["kind"], struct["generics"])


def enum_shape(syntax: Syntax, path: str, item: Json) -> Iterator[str]:
    enum = item["inner"]["enum"]
    generics = enum["generics"]
    argument = f"(it: &{syntax.self_type})"
    variants = syntax.crate.items(enum["variants"])
    is_castable = all(it["inner"]["variant"]["kind"] == "plain" for it in variants)
    for variant in variants:
        name = variant["name"]
        shape = variant["inner"]["variant"]["kind"]
        fields, is_all = fields_of(syntax, shape)
        if is_all and is_exhaustive(variant):
            yield construction(syntax, f"build_{name}", f"{path}::{name}", shape, generics)
        else:
            bound = "".join(f"{field}: a{index}, " for index, (field, _) in enumerate(fields))
            checks = " ".join(has_type(it, f"a{index}") for index, (_, it) in enumerate(fields))
            body = f"if let {path}::{name} {{ {bound}.. }} = it {{ {checks} }}"
            yield generic(syntax, f"read_{name}", generics, argument, body)
        if is_castable and (number := variant["inner"]["variant"]["discriminant"]):
            yield f"const _: () = assert!({path}::{name} as i128 == {number['value']});"
    if is_exhaustive(item) and len(variants) == len(enum["variants"]):
        arms = "".join(f"{path}::{it['name']} {{ .. }} => (), " for it in variants)
        yield generic(syntax, "exhaust", generics, argument, f"match *it {{ {arms}}}")


def implementations(syntax: Syntax, numbers: list[int], of_type: Json) -> Iterator[str]:
    """Calls each inherent method, and requires each trait. Auto traits are among them."""
    required: dict[tuple[str, str, str, str], list[str]] = {}
    for item in syntax.crate.items(numbers):
        block = item["inner"]["impl"]
        if block["blanket_impl"] or block["is_negative"] or not is_pinned(syntax, block["trait"]):
            continue
        generics = block["generics"]
        if block["is_synthetic"]:
            # An auto trait's block lacks the bounds that the type itself has.
            predicates = of_type["where_predicates"] + generics["where_predicates"]
            generics = {"params": of_type["params"], "where_predicates": predicates}
        members = syntax.crate.items(block["items"])
        try:
            own = replace(syntax, elided="'any").type(block["for"])
            inner = replace(syntax, self_type=own)
            trait = block["trait"] and trait_bound(inner, block["trait"], members)
        except UnnameableError:
            continue
        if "'any" in own + (trait or ""):
            lifetime = {"name": "'any", "kind": {"lifetime": {"outlives": []}}}
            generics = {**generics, "params": [lifetime, *generics["params"]]}
        if trait:
            declared = angled(inner.parameters(generics))
            given = angled(parameter_names(generics))
            key = (own, declared, given, where(inner.predicates(generics)))
            required.setdefault(key, []).append(trait)
        else:
            for each in members:
                yield from member(inner, f"<{own}>", each, generics)
    for (own, declared, given, bounds), traits in required.items():
        for trait in sorted(set(traits)):
            if declared:
                need = f"fn need{declared}(){bounds + ',' if bounds else ' where'} {own}: {trait}"
                has = f"fn has{declared}(){bounds} {{ need::{given}() }}"
                yield f"const _: () = {{ {need} {{}} {has} }};"
            else:
                yield f"implements!({own}: {trait});"


def is_pinned(syntax: Syntax, trait: Json | None) -> bool:
    key = trait and syntax.crate.key(trait["id"])
    if not key:
        return trait is None
    origin, *_, name = key[0].split("::")
    return name not in UNPINNED_TRAITS and origin not in UNPINNED_CRATES


def trait_bound(syntax: Syntax, trait: Json, members: list[Json]) -> str:
    syntax = replace(syntax, elided="'any")
    types = [(it["name"], it["inner"].get("assoc_type")) for it in members]
    return syntax.path(trait, [f"{name} = {syntax.type(it['type'])}" for name, it in types if it])


def trait_uses(syntax: Syntax, path: str, trait: Json) -> Iterator[str]:
    """Uses a trait as a bound and as an object, and implements it with the least and the most."""
    if trait["generics"]["params"]:
        raise SystemExit(f"cannot pin {path}, which is a generic trait")
    members = syntax.crate.items(trait["items"])
    user = replace(syntax, self_type="This")
    bound = {"name": "This", "kind": {"type": {"bounds": [{"written": path}]}}}
    for each in members:
        yield from member(user, f"<This as {path}>", each, {**NO_GENERICS, "params": [bound]})
    if trait["is_dyn_compatible"]:
        yield f"fn object(_: &dyn {path}) {{}}"
    try:
        supertraits = syntax.bounds(trait["bounds"])
    except UnnameableError:
        # It is sealed, so no user has implemented it.
        return
    if supertraits:
        of_parameter = replace(syntax, self_type="T").bounds(trait["bounds"])
        yield f"fn supertraits<T: {of_parameter}>() {{}}"
        yield f"fn implies<T: {path}>() {{ supertraits::<T>() }}"
    for name, chosen in (("Least", filter(is_required, members)), ("Most", members)):
        yield f"struct {name}<Any>(Any);"
        bounds = where([f"Self: {supertraits}"] if supertraits else [])
        items = " ".join(definition_of(syntax, path, it) for it in chosen)
        yield f"impl<Any> {path} for {name}<Any>{bounds} {{ {items} }}"


def is_required(item: Json) -> bool:
    function = item["inner"].get("function")
    return not (function and function["has_body"])


def definition_of(syntax: Syntax, trait: str, item: Json) -> str:
    match kind_of(item["inner"]):
        case "function", function:
            head = signature(syntax, item["name"], function, NO_GENERICS, method=True)
            return f"{head} {{ loop {{}} }}"
        case kind, _:
            raise SystemExit(f"cannot implement {trait}::{item['name']}, which is a {kind}")
