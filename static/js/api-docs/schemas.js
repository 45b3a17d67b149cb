// Reads JSON Schemas for a person: their fields, and a first example.
import { lazily, make, stamp } from "./templates.js";

export class Schemas {
  constructor(components) {
    this.components = components;
  }

  follow(node) {
    if (!node.$ref) return node;
    const [section, name] = node.$ref.split("/").slice(2);
    return { ...this.components[section][name], name };
  }

  forms(schema) {
    const found = this.follow(schema);
    return (found.anyOf ?? found.oneOf)?.flatMap((each) => this.forms(each)) ?? [found];
  }

  // The kinds of object that a value is, or holds.
  objects(schema) {
    return this.forms(schema).flatMap((form) => {
      const inner = form.items ?? form.additionalProperties;
      return form.properties ? [form] : inner instanceof Object ? this.objects(inner) : [];
    });
  }

  kind(schema) {
    const words = this.forms(schema).map((form) => {
      if ("const" in form || form.enum) return (form.enum ?? [form.const]).map((value) => JSON.stringify(value)).join(" | ");
      if (form.items) return `[${this.kind(form.items)}]`;
      const [least, most] = [form.minimum ?? form.minLength, form.maximum ?? form.maxLength];
      const range = least === undefined && most === undefined ? "" : ` (${least ?? ""}…${most ?? ""})`;
      return [form.format ?? form.type ?? "any"].flat().join(" | ") + range;
    });
    const usual = schema.default instanceof Object ? null : schema.default;
    return [...new Set(words)].join(" | ") + (usual == null ? "" : ` = ${JSON.stringify(usual)}`);
  }

  // A single kind of object is laid out; several wait behind their names.
  describe(schema) {
    const objects = this.objects(schema);
    return objects.length === 1 ? this.fields(objects[0]) : make("div", ...this.folded(objects));
  }

  folded(objects) {
    return objects.map((each) => lazily(make("details", make("summary", each.name ?? "{…}")), () => this.fields(each)));
  }

  fields({ properties, required = [] }) {
    const list = make("ul");
    for (const [name, schema] of Object.entries(properties)) {
      const item = stamp("field", { code: name, ".kind": this.kind(schema), ".hint": schema.description });
      if (!required.includes(name)) item.querySelector(".tag").remove();
      item.append(...this.folded(this.objects(schema)));
      list.append(item);
    }
    return list;
  }

  // Only what is required, so that sending it changes nothing else.
  example(schema) {
    const [form] = this.forms(schema);
    if ("const" in form || form.enum) return form.const ?? form.enum[0];
    if (form.items) return Array.from({ length: form.minItems ?? 0 }, () => this.example(form.items));
    if (form.type === "object") return Object.fromEntries((form.required ?? []).map((name) => [name, this.example(form.properties[name])]));
    return { integer: form.minimum ?? 0, boolean: true }[form.type] ?? "";
  }
}
