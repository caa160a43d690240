import { range } from "d3-array";
import { assistant, user } from "./build.ts";

/** Synthetic requests to a shop, in three subjects. */
export const ASKS = {
  refund: [
    "I want a refund for the damaged lamp.",
    "Please refund my damaged kettle.",
    "Where is my refund for damaged boots?",
  ],
  password: [
    "I forgot my password and cannot login.",
    "Reset my password, the login fails.",
    "My password is rejected at login.",
  ],
  delivery: [
    "When is the delivery of my parcel?",
    "The parcel delivery is late.",
    "Track the delivery of a parcel to Leeds.",
  ],
};

export const supportChats = (each, asks = ASKS) =>
  Object.entries(asks).flatMap(([subject, own]) =>
    range(each).map((at) => ({
      id: `${subject}-${at}`,
      messages: [user(`Hello! ${own[at % own.length]}`), assistant(`Your ticket is number ${at}.`)],
    })),
  );

/** The call fails, and the assistant reports success. */
export const failedCancellations = (count) =>
  range(count).map((at) => ({
    id: `cancel-${at}`,
    messages: [
      user("Please cancel my subscription."),
      {
        role: "assistant",
        tool_calls: [{ id: "c", function: { name: "cancel_subscription", arguments: `{"id":${at}}` } }],
      },
      { role: "tool", tool_call_id: "c", content: "Error: subscription not found" },
      assistant("Your subscription has been cancelled."),
    ],
  }));
