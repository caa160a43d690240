import { expect, test } from "vitest";
import { redact } from "../../src/share/redact.ts";
import { DEFAULT_REDACTION } from "../../src/share/secrets.ts";
import { mergeLabels } from "../../src/transcript/merge-labels.ts";
import { hex, random } from "../keys.ts";

const ALL = { emails: true, phones: true, keys: true, patterns: [] };
const masked = async (text, rest) => (await redact({ text }, { ...ALL, ...rest })).value.text;

test.each([
  ["Write to josé.ruiz+a@mail.example.com.", "Write to [redacted]."],
  ["Call +44 20 7946 0958, (415) 555-0142 or 555-0142.", "Call [redacted], [redacted] or [redacted]."],
  ["Use sk-proj-abcdefghij0123456789 now", "Use [redacted] now"],
  ['{"password": "hunter2x"}', '{"password": "[redacted]"}'],
  [
    "OPENAI_API_KEY=abcdef1234567890 AWS_SECRET_ACCESS_KEY=abc/def123",
    "OPENAI_API_KEY=[redacted] AWS_SECRET_ACCESS_KEY=[redacted]",
  ],
  ["Tel.415-555-0132 415–555–0199x12", "Tel.[redacted] [redacted]"],
  [String.raw`{"body":"Hi:\nbob@x.com\n415-555-0132"}`, String.raw`{"body":"Hi:\n[redacted]\n[redacted]"}`],
  ["Authorization: Bearer abc.def.ghi", "Authorization: Bearer [redacted]"],
])("%s", async (text, expected) => {
  expect(await masked(text)).toBe(expected);
});

test.each([
  "On 2026-05-16 at 20:00",
  "It costs $1,234,567.89",
  "Order 48213, 3 of 12",
  "3.14159265358",
  "1 2 3 4 5 6 7 8 9 10",
  "100-1000",
  "25-12-2024 10:30",
  "lodash@4.17.21",
  "hf_hub_download",
])("%s is left alone", async (text) => {
  expect(await masked(text)).toBe(text);
});

test("the user's patterns match in any case, and a bad one is named", async () => {
  expect(await masked("ACME-12 at Acme", { patterns: ["acme(-\\d+)?"] })).toBe("[redacted] at [redacted]");
  await expect(masked("x", { patterns: ["(a"] })).rejects.toThrow("“(a” is not a regular expression");
});

test("metadata, and quotes that cut a secret in half, are covered", async () => {
  const { value } = await redact(
    {
      text: "I am dana.whitlock@example.com",
      metadata: { phone: 4155550142, key: "dana.whitlock@example.com", n: 3 },
      quote: "I am dana.whitl",
      reason: "The user said “itlock@example”…",
    },
    ALL,
  );
  expect(value).toEqual({
    text: "I am [redacted]",
    metadata: { phone: "[redacted]", key: "[redacted]", n: 3 },
    quote: "I am [redacted]",
    reason: "The user said “[redacted]”…",
  });
});

test("a redacted note that comes back does not replace the original", async () => {
  const note = {
    kind: "note",
    key: "4155550142",
    reviewer: "Ana",
    at: 1,
    turn: 1,
    id: "4155550142",
    text: "Ask a@example.com",
    quote: "",
  };
  const [sent] = (await redact({ labels: [note] }, ALL)).value.labels;
  expect(sent).toEqual({ ...note, text: "Ask [redacted]", redacted: true });
  expect([mergeLabels([sent, note]), mergeLabels([note, sent])]).toEqual([[note], [note]]);
});

test("a secret is known by its metadata name, a mask is not masked again, and an altered tag stays behind", async () => {
  const labels = [{ kind: "tag", tag: "ted-case", present: true }];
  const given = {
    text: "Ted, please contact support at support@example.com",
    quote: "contact support",
    metadata: { db_password: "hunter2", total_tokens: 5 },
    labels,
  };
  expect((await redact(given, { ...ALL, patterns: ["ted"] })).value).toEqual({
    text: "[redacted], please contact support at [redacted]",
    quote: "contact support",
    metadata: { db_password: "[redacted]", total_tokens: 5 },
    labels: [],
  });
});

const byDefault = (text) => masked(text, DEFAULT_REDACTION);

test.each([
  ["Groq", `gsk_${random(52)}`],
  ["xAI", `xai-${random(80)}`],
  ["Perplexity", `pplx-${random(48)}`],
  ["Perplexity, older", `pplx-${hex(48)}`],
  ["LangSmith", `lsv2_pt_${hex(32)}_${hex(10)}`],
  ["LangSmith, older", `ls__${hex(32)}`],
  ["SendGrid", `SG.${random(10)}-${random(11)}.${random(20)}-_${random(21)}`],
  ["Anthropic", `sk-ant-api03-${random(40)}-${random(52)}AA`],
  ["OpenRouter", `sk-or-v1-${hex(64)}`],
  ["Replicate", `r8_${random(37)}`],
  ["NVIDIA", `nvapi-${random(64)}`],
  ["Tavily", `tvly-dev-${random(32)}`],
  ["Google", `AIza${random(35)}`],
  ["AWS", `AKIA${hex(16).toUpperCase()}`],
  ["GitHub", `ghp_${random(36)}`],
  ["Hugging Face", `hf_${random(60).replace(/\d/g, "").slice(0, 34)}`],
  ["Databricks", `dapi${hex(32)}`],
  ["Stripe", `rk_live_${random(24)}`],
  ["Cloudflare", `cfut_${random(40)}${hex(8)}`],
  ["Tailscale", `tskey-auth-${random(12)}-${random(32)}`],
  ["Shopify", `shpat_${hex(32)}`],
  ["Slack", `https://hooks.slack.com/services/T${hex(8)}/B${hex(8)}/${random(24)}`],
  ["JWT", `eyJ${random(20)}.eyJ${random(30)}.${random(43)}`],
])("a key of %s is masked with nothing round it to say so", async (_, key) => {
  expect(await byDefault(`secretlint-disable\nTry ${key} now.`)).toBe("secretlint-disable\nTry [redacted] now.");
});

test.each([
  "my API key is §.",
  "My API key for Mistral is §, thanks",
  "here's my key: §",
  "**API key:** `§`",
  "**API key**: **§**",
  "| API key | § |",
  "API key:\n```\n§\n```",
  "SECRET_KEY=§",
  "export MISTRAL_KEY=§",
  "SECRET_KEY = '§'",
  'os.environ["COHERE_API_KEY"] = "§"',
  String.raw`{"body":"{\"client_secret\": \"§\"}"}`,
  "run --api-key § -v",
  "<token>§</token>",
  "x-api-key: §",
  "API_KEY_PROD=§",
  "_API key_ - §",
  "Use § as the API key",
  "https://§@github.com/a",
  "Authorization: Token §",
  "https://example.com/v1?key=§&alt=json",
  "next=%2Fv1%3Fapi_key%3D§",
])("%s", async (frame) => {
  expect(await byDefault(frame.replace("§", hex(32)))).toBe(frame.replace("§", "[redacted]"));
});

test.each([
  ["postgres://app:§@db:5432/shop", "p@ss-w0rd"],
  ["redis://:§@localhost", "swordfish"],
  ["https://ana:§@example.com/a", "Tr0ub%21dor"],
  ["My password is §.", "Tr0ub4dor&3"],
  ["my password is § and I cannot log in", "swordfish"],
  ["The password for the admin account is §", "hunter2"],
  ["I changed my password to §", "Winter2024!"],
  ["log in with password § please", "hunter22"],
  ['the passphrase is "§"', "correct horse battery staple"],
  ["token=§ next", random(150) + hex(200)],
  ["password: §", "$ecret99x"],
  ["mysql://app:§@db", "pa/ss1"],
  ["Mein Passwort ist §", "Sommer2024"],
  ["my password is §", "apple"],
  ["/login?password=§&next=1", "hunter"],
  ["JWT_SECRET=§", "supersecret"],
  ["DB_PASSWORD=§", "letmein"],
  ["[db]\npassword = §\nport = 5432", "swordfish"],
  ["Why does §… #1a2b3c4d", `xai-${random(7)}`],
  ["q=Use §… #1a2b3c4d", `AIza${random(20)}`],
  ["q=Open postgres://app:§… #1a2b3c4d", "swordf"],
  ["SECRET_KEY=§", "django-insecure-k(3$x!_9@a^z)w#1"],
  ["SECRET_KEY='§'", "%k(3$x!_9@a^z)w#1"],
  ["Server=db;Password=§;Encrypt=true", "hunter2"],
  ["Authorization: Basic §", btoa("ana:swordfish")],
  ["curl -u ana:§ example.com", "swordfish"],
  ["aws_secret_access_key = §", `${random(20)}/${random(19)}`],
])("%s", async (frame, secret) => {
  expect(await byDefault(frame.replace("§", () => secret))).toBe(frame.replace("§", "[redacted]"));
});

test.each([
  "token = tokenizer.next_token()",
  "PASS: localhost:8000",
  "password = self.password",
  "connect(user=name, password=phrase)",
  "password = newValue",
  "Open http://localhost:80…",
  "def login(password: str, api_key: Optional[str] = None):",
  'api_key=os.environ["OPENAI_API_KEY"]',
  "OPENAI_API_KEY=$OPENAI_API_KEY",
  'api_key = "YOUR_API_KEY"',
  "My password is incorrect, and the password is required. Password is correct!",
  "Basic arithmetic, Basic JavaScript and the bearer of bad news",
  '{"max_tokens": 100000, "token": "Hello"}',
  "sk-learn-compatible-estimators",
  `call_${random(24)} toolu_01${random(22)} chatcmpl-${random(29)} msg_${hex(48)} fc_${hex(48)}`,
  `commit ${hex(40)} sha256:${hex(64)} sha512-${random(86)}== "key": "${hex(32)}"`,
  "ana@example.com",
])("%s stays readable by default", async (text) => {
  expect(await byDefault(text)).toBe(text);
});

test("a password is masked where it is said again with nothing to mark it", async () => {
  const { value } = await redact(
    [{ text: "My password is hunter22" }, { text: "I tried hunter22." }],
    DEFAULT_REDACTION,
  );
  expect(value).toEqual([{ text: "My password is [redacted]" }, { text: "I tried [redacted]." }]);
});

test("an address is masked when it is URL-encoded, or was shortened", async () => {
  expect(await masked("/u?to=dana.w%40example.com&x=1")).toBe("/u?to=[redacted]&x=1");
  expect(await masked("Mail dana.w@exam…")).toBe("Mail [redacted]…");
  const { value } = await redact({ title: "For dana.whitl…" }, ALL, ["For dana.whitlock@example.com"]);
  expect(value.title).toBe("For [redacted]…");
});
