import { keptLines, type Lines, type QueryInstruction } from "../../instruction.ts";

/** How a scripted model writes each starter query from the facts that it has, by the instruction's id. */
export const QUERIES: Record<string, QueryInstruction["program"]> = {
  "top-customers": ({ year, country, refunds, email, orders, channel, limit }) => [
    `SELECT c.name, ${email ? "c.email, " : ""}SUM(o.total) AS total_spent`,
    "FROM customers c",
    "JOIN orders o ON o.customer_id = c.id  -- drops customers who never ordered",
    `WHERE strftime('%Y', o.placed_on) = '${year}'  -- one calendar year`,
    country && `  AND c.country = '${country}'  -- the customer's own country`,
    refunds && "  AND o.status <> 'refunded'  -- money given back is not spend",
    channel && `  AND o.channel = '${channel}'  -- ignore the other channels`,
    "GROUP BY c.id  -- one row per customer",
    orders && `HAVING COUNT(*) >= ${orders}  -- repeat customers only`,
    "ORDER BY total_spent DESC  -- biggest spenders first",
    `LIMIT ${limit};`,
  ],
  "overdue-loans": ({ days, branch, phone, sorted }) =>
    terminated([
      `SELECT m.name, ${phone ? "m.phone, " : ""}l.title`,
      "FROM loans l",
      "JOIN members m ON m.id = l.member_id  -- who has the book",
      "WHERE l.returned_on IS NULL  -- not back on the shelf yet",
      `  AND l.due_on < date('now', '-${days} days')  -- well past the due date`,
      branch && `  AND l.branch = '${branch}'  -- where it was borrowed`,
      sorted && "ORDER BY l.due_on  -- longest overdue first",
    ]),
  "flight-delays": ({ origin, flown, month, flights, places }) => [
    `SELECT a.name, ROUND(AVG(f.delay_minutes), ${places}) AS avg_delay`,
    "FROM flights f",
    "JOIN airlines a ON a.code = f.airline_code  -- for the airline's full name",
    `WHERE f.origin = '${origin}'  -- departures, not arrivals`,
    flown && "  AND f.cancelled = 0  -- only flights that took off",
    month && `  AND strftime('%Y-%m', f.departs_on) = '${month}'  -- one calendar month`,
    "GROUP BY a.code  -- one row per airline",
    flights && `HAVING COUNT(*) >= ${flights}  -- too few flights give a noisy average`,
    "ORDER BY avg_delay DESC;  -- worst first",
  ],
  "low-stock": ({ active, units }) =>
    terminated([
      "SELECT name, stock",
      "FROM products",
      `WHERE stock < ${units}  -- below the reorder level`,
      active && "  AND discontinued = 0  -- still on sale",
    ]),
  "fastest-agents": ({ days, priority, team, limit, settled, tickets, count }) => [
    "SELECT a.name,",
    count && "       COUNT(*) AS ticket_count,",
    "       AVG((julianday(t.closed_at) - julianday(t.opened_at)) * 24) AS avg_hours",
    "FROM tickets t",
    "JOIN agents a ON a.id = t.agent_id  -- who handled the ticket",
    `WHERE t.closed_at >= date('now', '-${days} days')  -- closed recently`,
    priority && `  AND t.priority = '${priority}'  -- compare like with like`,
    team && `  AND a.team = '${team}'  -- one team`,
    settled && "  AND t.reopened = 0  -- solved the first time",
    "GROUP BY a.id  -- one row per agent",
    tickets && `HAVING COUNT(*) >= ${tickets}  -- enough for a fair average`,
    "ORDER BY avg_hours  -- fastest first",
    `LIMIT ${limit};`,
  ],
  "open-classes": ({ day, free, from, sorted }) =>
    terminated([
      "SELECT title",
      "FROM classes",
      `WHERE weekday = '${day}'  -- one day of the week`,
      free && "  AND booked < capacity  -- a place is left",
      from && `  AND starts_at >= '${from}'  -- late enough`,
      sorted && "ORDER BY starts_at  -- earliest first",
    ]),
  "unpaid-invoices": ({ currency, undisputed, above, sorted }) =>
    terminated([
      "SELECT client, SUM(amount) AS owed",
      "FROM invoices",
      "WHERE paid = 0  -- still open",
      `  AND currency = '${currency}'  -- one currency`,
      undisputed && "  AND disputed = 0  -- agreed amounts only",
      "GROUP BY client  -- one row per client",
      above && `HAVING SUM(amount) > ${above}  -- worth chasing`,
      sorted && "ORDER BY owed DESC  -- largest first",
    ]),
};

/** Ends the statement on whichever clause comes last, before any comment on that line. */
function terminated(clauses: Lines): string[] {
  const lines = keptLines(clauses);
  return lines.map((line, at) => (at === lines.length - 1 ? line.replace(/( {2}-- .*)?$/, ";$1") : line));
}
