import type { MathInstruction } from "../../instruction.ts";
import { dollars } from "../../wording.ts";

/** How a scripted model works out each starter problem from the facts that it has, by the instruction's id. */
export const WORKINGS: Record<string, MathInstruction["work"]> = {
  "team-lunch"({ people = 0, slices = 0, price = 0, coupon = 0, delivery = 0, cut = 1 }) {
    const pizzas = Math.ceil((people * slices) / cut);
    const food = pizzas * price;
    const total = food - coupon + delivery;
    return {
      steps: [
        `Slices needed: ${people} people × ${slices} = ${people * slices}`,
        `Pizzas: ${roundedUp(people * slices, cut)}`,
        `Cost of the pizzas: ${pizzas} × ${dollars(price)} = ${dollars(food)}`,
        coupon && `After the coupon: ${dollars(food)} − ${dollars(coupon)} = ${dollars(food - coupon)}`,
        delivery && `With delivery: ${dollars(food - coupon)} + ${dollars(delivery)} = ${dollars(total)}`,
      ],
      answer: dollars(total),
    };
  },
  "road-trip"({ miles = 0, mpg = 1, tolls = 0, gas = 0, cabin = 0, people = 1, pass = 0 }) {
    const gallons = (miles * 2) / mpg;
    const fuel = gallons * gas;
    const total = fuel + tolls + cabin + pass;
    const extras = Object.entries({ tolls, cabin, "park pass": pass })
      .filter(([, cost]) => cost > 0)
      .map(([name, cost]) => `${dollars(cost)} (${name})`);
    return {
      steps: [
        `Round trip: ${miles} × 2 = ${miles * 2} miles`,
        `Fuel used: ${miles * 2} ÷ ${mpg} = ${gallons} gallons`,
        `Fuel cost: ${gallons} × ${dollars(gas)} = ${dollars(fuel)}`,
        extras.length > 0 && `Shared costs: ${dollars(fuel)} + ${extras.join(" + ")} = ${dollars(total)}`,
        `Per person: ${dollars(total)} ÷ ${people} = ${dollars(total / people)}`,
      ],
      answer: dollars(total / people),
    };
  },
  "living-room-paint"({ walls = 0, openings = 0, coverage = 1, coats = 1 }) {
    const area = (walls - openings) * coats;
    return {
      steps: [
        openings && `Without windows and doors: ${walls} − ${openings} = ${walls - openings} sq ft`,
        `Area for ${coats} coats: ${walls - openings} × ${coats} = ${area} sq ft`,
        `Cans: ${roundedUp(area, coverage)}`,
      ],
      answer: `${Math.ceil(area / coverage)} cans`,
    };
  },
  "bike-savings"({ price = 0, saved = 0, weekly = 1 }) {
    const gap = price - saved;
    return {
      steps: [
        saved && `Still to save: ${dollars(price)} − ${dollars(saved)} = ${dollars(gap)}`,
        `Weeks at ${dollars(weekly)} a week: ${roundedUp(gap, weekly)}`,
      ],
      answer: `${Math.ceil(gap / weekly)} weeks`,
    };
  },
  "bake-sale"({ trays = 0, each = 0, gifts = 0, price = 0, ingredients = 0, table = 0, unsold = 0 }) {
    const baked = trays * each;
    const sold = baked - gifts - unsold;
    const takings = sold * price;
    const profit = takings - ingredients - table;
    return {
      steps: [
        `Baked: ${trays} trays × ${each} = ${baked} brownies`,
        gifts && `Less those given away: ${baked} − ${gifts} = ${baked - gifts}`,
        unsold && `Less those unsold: ${baked - gifts} − ${unsold} = ${sold}`,
        `Takings: ${sold} × ${dollars(price)} = ${dollars(takings)}`,
        ingredients &&
          `After ingredients: ${dollars(takings)} − ${dollars(ingredients)} = ${dollars(takings - ingredients)}`,
        table && `After the table fee: ${dollars(takings - ingredients)} − ${dollars(table)} = ${dollars(profit)}`,
      ],
      answer: dollars(profit),
    };
  },
  "cafe-pay"({ tips = 0, rate = 0 }) {
    const wages = 32 * rate;
    return {
      steps: [
        `Wages: 32 hours × ${dollars(rate)} = ${dollars(wages)}`,
        tips && `With tips: ${dollars(wages)} + ${dollars(tips)} = ${dollars(wages + tips)}`,
      ],
      answer: dollars(wages + tips),
    };
  },
  "garden-fence"({ length = 0, width = 0, opening = 0, price = 0, gate = 0 }) {
    const around = 2 * (length + width);
    const fence = (around - opening) * price;
    return {
      steps: [
        `Perimeter: 2 × (${length} + ${width}) = ${around} meters`,
        opening && `Less the opening: ${around} − ${opening} = ${around - opening} meters`,
        `Fencing: ${around - opening} × ${dollars(price)} = ${dollars(fence)}`,
        gate && `With the gate: ${dollars(fence)} + ${dollars(gate)} = ${dollars(fence + gate)}`,
      ],
      answer: dollars(fence + gate),
    };
  },
  "book-club"({ pages = 0, read = 0, notes = 0, pace = 1 }) {
    const left = pages - read - notes;
    return {
      steps: [
        read && `Unread: ${pages} − ${read} = ${pages - read} pages`,
        notes && `Without the notes: ${pages - read} − ${notes} = ${left} pages`,
        `Days: ${roundedUp(left, pace)}`,
      ],
      answer: `${Math.ceil(left / pace)} days`,
    };
  },
};

function roundedUp(amount: number, divisor: number): string {
  const exact = amount / divisor;
  const shown = Number(exact.toFixed(2));
  const division = `${amount} ÷ ${divisor} ${shown === exact ? "=" : "≈"} ${shown}`;
  return Number.isInteger(exact) ? division : `${division}, rounded up to ${Math.ceil(exact)}`;
}
