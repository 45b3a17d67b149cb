"""Finds what would break a client that was written against an older OpenAPI document."""

from math import inf

FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def api_breaks(old, new):
    comparison = Comparison(old, new)
    for path, verbs in old["paths"].items():
        for verb, was in verbs.items():
            where = f"{verb.upper()} {path}"
            if now := new["paths"].get(path, {}).get(verb):
                yield from comparison.operation(where, was, now)
            else:
                yield f"{where}: removed"


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.compared = set()  # so that a component's break is told once

    def operation(self, where, was, now):
        if was.get("operationId") != now.get("operationId"):
            yield f"{where}: operationId changed"

        before, after = (
            {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
            for operation in (was, now)
        )
        yield from (f"{where} {name}: removed" for name in before if name not in after)
        for name, parameter in after.items():
            if parameter.get("required") and not before.get(name, {}).get("required"):
                yield f"{where} {name}: newly required"
            if name in before:
                yield from self.taken(
                    f"{where} {name}", before[name]["schema"], parameter["schema"]
                )

        before, after = was.get("requestBody", {}), now.get("requestBody", {})
        if after.get("required") and not before.get("required"):
            yield f"{where} body: newly required"
        yield from self.content(f"{where} body", before, after, self.taken)

        for status, response in was["responses"].items():
            if status not in now["responses"]:
                yield f"{where} {status}: removed"
                continue
            before, after = follow(self.old, response), follow(self.new, now["responses"][status])
            for header in before.get("headers", {}).keys() - after.get("headers", {}):
                yield f"{where} {status} {header}: removed"
            yield from self.content(f"{where} {status}", before, after, self.given)

    def content(self, where, was, now, compare):
        for media, body in was.get("content", {}).items():
            if media in now.get("content", {}):
                yield from compare(where, body["schema"], now["content"][media]["schema"])
            else:
                yield f"{where} {media}: removed"

    def taken(self, where, was, now):
        """All that was accepted must still be."""
        before, after = forms(self.old, was), forms(self.new, now)
        # An object's default is told field by field.
        if not isinstance(was.get("default"), dict | None) and was["default"] != now.get("default"):
            yield f"{where}: default changed"
        for old, new in paired(before, after):
            if new is None:
                if not any(covers(each, old) and "properties" not in each for each in after):
                    yield f"{where}: no longer takes {label(old)}"
            elif self.first_time("taken", old, new):
                yield from (f"{where}: {limit} narrowed" for limit in narrowed(old, new))
                for field in sorted({*new.get("required", [])} - {*old.get("required", [])}):
                    yield f"{where}.{field}: newly required"
                yield from self.parts(where, old, new, self.taken)

    def given(self, where, was, now):
        """All that a client could count on must still hold. A new kind of object may appear."""
        before, after = forms(self.old, was), forms(self.new, now)
        for new in after:
            if not any(covers(old, new) for old in before):
                yield f"{where}: may now be {label(new)}"
        for old, new in paired(before, after):
            if new is None:
                if "properties" in old:
                    yield f"{where}: no longer gives {label(old)}"
            elif self.first_time("given", old, new):
                for trait in ("const", "format"):
                    if trait in old and old[trait] != new.get(trait):
                        yield f"{where}: {trait} changed"
                for field in old.get("required", []):
                    if field in new.get("properties", {}) and field not in new.get("required", []):
                        yield f"{where}.{field}: may now be missing"
                yield from self.parts(where, old, new, self.given)

    def parts(self, where, old, new, compare):
        for field, schema in old.get("properties", {}).items():
            if field in new.get("properties", {}):
                yield from compare(f"{where}.{field}", schema, new["properties"][field])
            else:
                yield f"{where}.{field}: removed"
        for part, mark in (("items", "[]"), ("additionalProperties", ".*")):
            schemas = [
                each[part] if isinstance(each.get(part), dict) else {} for each in (old, new)
            ]
            if any(schemas):
                yield from compare(where + mark, *schemas)
        if compare == self.taken and "propertyNames" in new:
            yield from compare(f"{where} keys", old.get("propertyNames", {}), new["propertyNames"])

    def first_time(self, direction, old, new):
        key = (direction, old.get("name"), new.get("name"))
        seen = all(key) and key in self.compared
        self.compared.add(key)
        return not seen


def follow(document, node):
    if "$ref" not in node:
        return node
    _hash, _components, section, name = node["$ref"].split("/")
    return document["components"][section][name] | {"name": name}


def forms(document, schema):
    """The alternatives that a schema allows, each of one type."""
    schema = follow(document, schema)
    assert "allOf" not in schema, "allOf can't be compared. Write the schema flat."
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return [form for each in choices for form in forms(document, each)]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": each} for each in schema["type"]]
    return [schema]


def paired(before, after):
    """Each old form with what it became: its namesake, or else the next of its type."""
    named = {new["name"]: new for new in after if "name" in new}
    kept = named.keys() & {old.get("name") for old in before}
    free = [new for new in after if new.get("name") not in kept]
    for old in before:
        alike = [new for new in free if new.get("type") == old.get("type")]
        alike += [
            new for new in free if {new.get("type"), old.get("type")} == {"number", "integer"}
        ]
        if old.get("name") in kept:
            yield old, named[old["name"]]
        else:
            yield old, free.pop(free.index(alike[0])) if alike else None


def covers(wide, narrow):
    kinds = wide.get("type"), narrow.get("type")
    return kinds[0] in (None, kinds[1]) or kinds == ("number", "integer")


def label(form):
    return form.get("name") or form.get("type", "anything")


def narrowed(old, new):
    if not covers(new, old):
        yield "type"
    yield from (name for name in FLOORS if new.get(name, -inf) > old.get(name, -inf))
    yield from (name for name in CEILINGS if new.get(name, inf) < old.get(name, inf))
    for name in ("pattern", "format", "multipleOf", "uniqueItems"):
        if name in new and new[name] != old.get(name):
            yield name
    was, now = ([each["const"]] if "const" in each else each.get("enum") for each in (old, new))
    if now and not (was and all(value in now for value in was)):
        yield "enum"
    if new.get("additionalProperties") is False and "properties" not in old:
        yield "additionalProperties"
