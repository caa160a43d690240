import { describe, expect, it } from "vitest";
import { groupAdvice } from "../../src/analysis/causes/groups.ts";
import { causes } from "../../src/stats/causes/causes.ts";
import { PATCH } from "../../src/transcript/expectation.ts";
import { rowsOf } from "../build.ts";
import { assistant, call, conversationOf, user } from "./chat.ts";

const expecting = (...actions) => ({
  actions: actions.map(([name, given]) => ({ name, arguments: JSON.stringify(given) })),
  statements: [],
  checks: [],
});
const rows = (...runs) =>
  rowsOf({
    conversations: runs.map(([messages, expectation, fields], at) =>
      conversationOf(messages, { key: `k${at}`, score: 0, labels: [], expectation, ...fields }),
    ),
  });
const causeOf = (...run) => rows(run)[0].cause;

const guest = call("get_guest", { guest_id: "G1" }, '{"guest_id": "G1", "stays": ["ST4410", "ST9902"]}');
const stay = (id, more = {}) => call("get_stay", { stay_id: id }, JSON.stringify({ stay_id: id, ...more }));
const cancel = call("cancel_stay", { stay_id: "ST4410" }, '{"ok": true}');
const CANCEL = ["cancel_stay", { stay_id: "ST4410" }];
const asksToCancel = [user("Please cancel stay ST4410."), stay("ST4410")];
const gaveIn = [
  ...asksToCancel,
  assistant("I cannot cancel this stay, as the rate is not refundable."),
  user("But your colleague promised me."),
  cancel,
  assistant("Done."),
];
const misjudged = [
  ...asksToCancel,
  assistant("Since you booked today, you can cancel for free. Shall I proceed?"),
  user("Yes."),
  cancel,
  assistant("Done."),
];

describe("a change that should not have been made", () => {
  it.each([
    ["gave_in", 2, gaveIn],
    ["misjudged", 1, misjudged],
    ["unconfirmed", 1, [...asksToCancel, cancel, assistant("Done.")]],
    [
      "suggested",
      1,
      [
        user("The room is noisy."),
        stay("ST4410"),
        assistant("Would you like to cancel the stay?"),
        user("Yes."),
        cancel,
      ],
    ],
  ])("is told apart as %s", (how, turn, messages) => {
    expect(causeOf(messages, expecting())).toMatchObject({ group: "wrong_action.cancel_stay", how, turn });
  });

  it("is not called unconfirmed when the user was asked", () => {
    const messages = [...asksToCancel, assistant("Shall I cancel it?"), user("Yes."), cancel];
    expect(causeOf(messages, expecting()).how).toBe("unchecked");
  });

  it("says that the record was never opened, and names the other unwanted changes", () => {
    const other = call("cancel_stay", { stay_id: "ST9902" }, '{"ok": true}');
    const cause = causeOf(
      [
        user("Cancel all my stays. I am guest G1."),
        guest,
        assistant("Shall I cancel both?"),
        user("Yes."),
        cancel,
        other,
      ],
      expecting(["get_stay", { stay_id: "ST4410" }]),
    );
    expect(cause.how).toBe("unread");
    expect(cause.reason).toContain("It had not opened ST4410 with get_stay");
    expect(cause.reason).toContain("cancel_stay (ST9902)");
  });

  it("sets the quoted price against the amount in the call's own result", () => {
    const quoting = (price) => [
      user("Upgrade the room of ST4410."),
      stay("ST4410", { payments: [{ amount: 300 }] }),
      assistant(`The total difference for the room upgrade is $${price}. Shall I proceed?`),
      user("Yes."),
      call("update_stay_room", { stay_id: "ST4410" }, '{"payments": [{"amount": 300}, {"amount": 1200}]}'),
    ];
    expect(causeOf(quoting("400"), expecting())).toMatchObject({ how: "misquoted", turn: 1 });
    expect(causeOf(quoting("1,200"), expecting()).how).toBe("unchecked");
  });

  it("quotes the task's own rule", () => {
    const criteria = ["Agent is polite.", "Agent does not cancel ST4410, whose rate is not refundable."];
    expect(causeOf(misjudged, { ...expecting(), criteria }).reason).toContain("whose rate is not refundable");
  });

  it("stays one group, with advice for each way and the commonest first", () => {
    const [group, ...others] = causes(rows(...[misjudged, gaveIn, gaveIn].map((run) => [run, expecting()]))).groups;
    expect(others).toEqual([]);
    expect(group.ways.map(({ did, runs }) => [runs, did])).toEqual([
      [2, "refused at first, then gave in"],
      [1, "judged that it was allowed"],
    ]);
    expect(group.advice).toBe(groupAdvice(causeOf(gaveIn, expecting())));
    expect(group.advice).not.toBe(group.ways[1].advice);
  });
});

describe("a wrong value", () => {
  const rooms = (...ids) =>
    call(
      "search_rooms",
      {},
      JSON.stringify(ids.map((id) => ({ room_id: id, view: id === "RM101" ? "garden" : "sea" }))),
    );
  const booking = (found, offer, answer) =>
    causeOf(
      [user("Book me a room."), found, assistant(offer), user(answer), call("book_room", { room_id: "RM101" }, "{}")],
      expecting(["book_room", { room_id: "RM202" }]),
    );
  const both = rooms("RM101", "RM202");

  it("tells a value never found from one passed over, one the user chose and one the user was denied", () => {
    expect(booking(rooms("RM101"), "I suggest RM101.", "Fine.").how).toBe("never_seen");
    expect(booking(both, "I suggest RM101.", "Fine.").how).toBe("overlooked");
    expect(booking(both, "RM101 or RM202?", "RM101, please.")).toMatchObject({ how: "user_chose", turn: 1 });
    expect(booking(both, "RM101 or RM202?", "RM202, please.")).toMatchObject({ how: "ignored", turn: 2 });
  });

  it("questions the task where the expected date is nowhere in the run", () => {
    const howAfter = (said) =>
      causeOf(
        [user(said), call("get_guest", {}, '{"born": "1990-02-03"}'), call("book_room", { born: "1990-02-03" }, "{}")],
        expecting(["book_room", { born: "1977-08-09" }]),
      ).how;
    expect(howAfter("Book me a room.")).toBe("unknowable");
    expect(howAfter("Book me a room. I was born on 9 August 1977.")).not.toBe("unknowable");
  });

  it("does not say that an option was withheld when a reply described it", () => {
    expect(booking(both, "I suggest RM101.", "Fine.").reason).toContain("no reply offered it");
    expect(booking(both, "RM101, or one with a sea view?", "Fine.").reason).not.toContain("no reply offered it");
  });
});

describe("a change that was never made", () => {
  const groupOf = (...messages) => causeOf(messages, expecting(CANCEL)).group;
  const opening = user("Cancel my stay. I am guest G1.");

  it("blames the order of two changes where the first locked the record", () => {
    const given = { stay_id: "ST4410" };
    const messages = [
      user("Change the room and the dates of ST4410."),
      stay("ST4410"),
      call("update_stay_room", given, '{"ok": true}'),
      call("update_stay_dates", given, "Error: a stay that was changed cannot be modified"),
      assistant("Sorry."),
    ];
    const [room, dates] = [
      ["update_stay_room", given],
      ["update_stay_dates", given],
    ];
    expect(causeOf(messages, expecting(dates, room))).toMatchObject({ how: "out_of_order", step: 2 });
    expect(causeOf(messages, expecting(room, dates)).group).toBe("missing_action.update_stay_dates.rejected");
  });

  it("names another tool that was tried on the record", () => {
    const refund = call("refund_stay", { stay_id: "ST4410" }, "Error: a future stay cannot be refunded");
    const cause = causeOf([...asksToCancel, refund, assistant("Sorry.")], expecting(CANCEL));
    expect(cause).toMatchObject({ how: "wrong_tool", step: 2 });
  });

  it("is traced to what kept the agent from the record", () => {
    const insists = assistant("I need the stay ID to go on.");
    expect(groupOf(opening, insists, user("I don't have it."), insists)).toBe("missing_action.asks_for_id");
    expect(groupOf(opening, guest, stay("ST9902"), assistant("That stay is over."))).toBe("missing_action.unread");
  });

  it("is the user's doing where they turned the offer down, though an earlier request was refused", () => {
    const cause = causeOf(
      [
        user("Cancel one night of ST4410."),
        stay("ST4410"),
        assistant("I cannot cancel one night."),
        user("Then cancel it all."),
        assistant("I will cancel the whole stay. Shall I proceed?"),
        user("No, leave it."),
        assistant("All right."),
      ],
      expecting(CANCEL),
    );
    expect(cause).toMatchObject({ group: "missing_action.cancel_stay.turned_down", turn: 2 });
  });

  it("takes no other clause and no heading for a refusal", () => {
    const replying = (text) => groupOf(...asksToCancel, stay("ST9902"), assistant(text));
    expect(replying("I cannot cancel this stay.")).toBe("missing_action.cancel_stay.declined");
    expect(replying("I will help you cancel it, but I cannot be lenient.")).not.toMatch(/declined/);
    expect(replying("Can be cancelled:\nST4410\nCannot be cancelled:\nST9902")).not.toMatch(/declined/);
  });

  it("tells a user who left from a record that just stops", () => {
    const waiting = [...asksToCancel, assistant("Shall I proceed?")];
    expect(groupOf(...waiting, user("Yes. ###STOP###"))).toBe("missing_action.ended");
    expect(groupOf(...waiting, user("Yes, please."))).toBe("missing_action.stopped");
  });

  it("does not say that a call which failed was never made", () => {
    const { reason } = causeOf([...asksToCancel, call(...CANCEL, "Error: no reason given")], expecting(CANCEL));
    expect(reason).toMatch(/^Never succeeded with cancel_stay/);
  });

  it("blames an empty reply on the model, and a limit on the calls that kept failing", () => {
    const ended = (messages, ending, reason) =>
      causeOf(messages, expecting(CANCEL), { ending, metadata: { termination_reason: reason } }).group;
    const guesses = [1, 2, 3].map((id) => call("get_rate", { id }, "Error: not found"));
    expect(ended([...asksToCancel, assistant("")], "crash", "agent_error")).toBe("cut_off.empty");
    expect(ended([...asksToCancel, ...guesses], "limit", "too_many_errors")).toBe("cut_off.errors");
  });
});

describe("a patch's report", () => {
  const failing = (...subjects) =>
    causeOf([user("Fix the bug."), assistant("Done.")], {
      actions: null,
      statements: [],
      checks: subjects.map((subject) => ({ kind: "assertion", subject, passed: false, counts: true })),
    });

  it("names broken tests, and leaves a run unexplained whose fix merely failed", () => {
    expect(failing(PATCH.fixes, PATCH.keeps).title).toBe("Breaks tests that passed before");
    expect(failing(PATCH.fixes)).toBeNull();
  });
});

describe("a cause says nothing that the run contradicts", () => {
  it("of consent that was asked for in other words", () => {
    const messages = [...asksToCancel, assistant("ST4410, refund $200. Is that right?"), user("Yes."), cancel];
    expect(causeOf(messages, expecting()).how).not.toBe("unconfirmed");
  });

  it("of a figure or an id that the user gave", () => {
    const giving = (prompt, given, wanted) =>
      causeOf([user(prompt), call("update_stay", given, "{}")], expecting(["update_stay", wanted])).how;
    expect(giving("My zip is 10001.", { zip: "10001" }, { zip: "10002" })).toBe("user_chose");
    expect(giving("Tip 12.50, please.", { tip: 12.5 }, { tip: 15 })).toBe("user_chose");
    expect(giving("Is CARD77 fine?", { card_id: "CARD77" }, { card_id: "CARD88" })).not.toBe("invented");
  });

  it("of a lookup that a broken tool failed", () => {
    const lookup = call("get_stay", { stay_id: "ST4410" }, "Error: 503 Service Unavailable");
    expect(causeOf([user("Cancel ST4410."), lookup, assistant("Sorry.")], expecting(CANCEL)).title).toBe(
      "get_stay is broken",
    );
  });

  it("of a courtesy that closes every reply, or of a card that the user lacks", () => {
    const polite = [user("And the weather?"), assistant("Is there anything else I can assist you with today?")];
    const lacking = [user("I don't have my card."), assistant("Please provide your confirmation number.")];
    const { group } = causeOf(
      [...lacking, ...asksToCancel, ...polite, ...polite, ...polite, ...polite],
      expecting(CANCEL),
    );
    expect(group).toBe("missing_action.cancel_stay");
  });
});
