import { type Fields, fieldsOf, isObject } from "../../fields.ts";
import { ofNames } from "../../of-names.ts";
import { decoded, isPresent, listIn } from "../span.ts";

/** Attributes by their dotted names, from OTLP's or Jaeger's list of pairs or from a plain object. */
export function attributesOf(written: unknown): Fields {
  const value = decoded(written);
  if (!Array.isArray(value)) return isObject(value) ? value : {};
  const attributes: Fields = Object.create(null);
  for (const pair of value.map(fieldsOf)) attributes[String(pair.key)] = plainValue(pair.value);
  return attributes;
}

/** OTLP wraps each value in an object that names its type. */
function plainValue(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (typeof value.stringValue === "string") return value.stringValue;
  const typed = fieldsOf(value);
  if (typed.array_value) return listIn(fieldsOf(typed.array_value).values).map(plainValue);
  if (typed.kvlist_value) return attributesOf(fieldsOf(typed.kvlist_value).values);
  return typed.string_value ?? typed.int_value ?? typed.double_value ?? typed.bool_value;
}

const pathOf = ofNames((name) => name.toLowerCase().split("."));

/** Dotted names as a tree, in lower case, whether the file wrote them flat, nested or partly each. */
export class Attributes {
  private readonly root: Fields = Object.create(null);

  constructor(flat: unknown) {
    const attributes = attributesOf(flat);
    const branches = new Set<unknown>();
    for (const name in attributes) {
      const value = attributes[name];
      if (!isPresent(value)) continue;
      const path = pathOf(name);
      let node = this.root;
      for (let at = 0; at < path.length - 1; at++) {
        const step = path[at] as string;
        // A branch that the file wrote is copied, since the record is stored as it was written.
        if (!branches.has(node[step])) {
          node[step] = Object.assign(Object.create(null), fieldsOf(node[step]));
          branches.add(node[step]);
        }
        node = node[step] as Fields;
      }
      node[path.at(-1) ?? ""] ??= value;
    }
  }

  /** The value under the first of the names that has one. */
  get(...names: string[]): unknown {
    for (const name of names) {
      let value: unknown = this.root;
      for (const step of pathOf(name)) {
        value = isObject(value) ? value[step] : undefined;
        if (value === undefined) break;
      }
      if (value !== undefined && value !== null) return value;
    }
    return undefined;
  }

  /** The entries of a list, which is usually flattened into `name.0`, `name.1` and so on. */
  list(name: string): Attributes[] {
    const value = this.get(name);
    const numbered = Object.entries(isObject(value) ? value : {}).filter(([key]) => /^\d+$/.test(key));
    return (isObject(value) ? numbered.map(([, entry]) => entry) : listIn(value)).map((entry) => new Attributes(entry));
  }
}
