// The messages of OTLP, by their field numbers: https://github.com/open-telemetry/opentelemetry-proto

import protobuf from "protobufjs";
import { type Fields, isObject } from "../../formats/fields.ts";
import { checkBrackets } from "../../formats/json/nesting.ts";
import { parseJson } from "../../formats/json/parse.ts";

const { root } = protobuf.parse(`syntax = "proto3";
  message AnyValue { oneof value {
    string string_value = 1; bool bool_value = 2; int64 int_value = 3; double double_value = 4;
    ArrayValue array_value = 5; KeyValueList kvlist_value = 6; bytes bytes_value = 7; } }
  message ArrayValue { repeated AnyValue values = 1; }
  message KeyValueList { repeated KeyValue values = 1; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message Resource { repeated KeyValue attributes = 1; uint32 dropped_attributes_count = 2; }
  message Scope { string name = 1; string version = 2; repeated KeyValue attributes = 3; }

  message Traces { repeated ResourceSpans resource_spans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scope_spans = 2; string schema_url = 3; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; string schema_url = 3; }
  message Span {
    bytes trace_id = 1; bytes span_id = 2; string trace_state = 3; bytes parent_span_id = 4; string name = 5;
    int32 kind = 6; fixed64 start_time_unix_nano = 7; fixed64 end_time_unix_nano = 8;
    repeated KeyValue attributes = 9; uint32 dropped_attributes_count = 10;
    repeated Event events = 11; uint32 dropped_events_count = 12;
    repeated Link links = 13; uint32 dropped_links_count = 14; SpanStatus status = 15; fixed32 flags = 16; }
  message Event {
    fixed64 time_unix_nano = 1; string name = 2; repeated KeyValue attributes = 3; uint32 dropped_attributes_count = 4; }
  message Link {
    bytes trace_id = 1; bytes span_id = 2; string trace_state = 3; repeated KeyValue attributes = 4; fixed32 flags = 6; }
  message SpanStatus { string message = 2; int32 code = 3; }

  message Response { PartialSuccess partial_success = 1; }
  message PartialSuccess { int64 rejected_spans = 1; string error_message = 2; }
  message Status { string message = 2; }`);

/** One of the two ways in which OTLP is sent. */
export interface Encoding {
  /** Gives a request as OTLP's JSON has it. */
  decode(body: Buffer): Fields;
  encode(type: "Response" | "Status", message: Fields): Uint8Array | string;
}

export const JSON_TYPE = "application/json";
export const PROTOBUF_TYPE = "application/x-protobuf";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export const ENCODINGS: Record<string, Encoding> = {
  [JSON_TYPE]: {
    decode(body) {
      checkBrackets(body);
      const value = body.length === 0 ? {} : parseJson(utf8.decode(body));
      if (!isObject(value)) throw new Error("it is not a JSON object");
      return value;
    },
    encode: (_, message) => JSON.stringify(message),
  },
  [PROTOBUF_TYPE]: {
    decode(body) {
      const type = root.lookupType("Traces");
      return withHexIds(type.toObject(type.decode(body), { longs: String, bytes: String, json: true }));
    },
    encode: protobufOf,
  },
};

export function protobufOf(name: string, message: Fields): Uint8Array {
  const type = root.lookupType(name);
  return type.encode(type.fromObject(message)).finish();
}

const HOLDERS = ["resourceSpans", "scopeSpans", "spans", "links"];

/** OTLP's JSON writes ids in hex, where protobuf's own has base64. */
function withHexIds(message: Fields): Fields {
  for (const id of ["traceId", "spanId", "parentSpanId"]) {
    if (typeof message[id] === "string") message[id] = Buffer.from(message[id], "base64").toString("hex");
  }
  for (const holder of HOLDERS) (message[holder] as Fields[] | undefined)?.forEach(withHexIds);
  return message;
}
