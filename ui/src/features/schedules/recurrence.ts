// The plain choices of a time, to and from a cron line.

export const REPEATS = {
  hour: 'Every hour',
  day: 'Every day',
  weekday: 'Every weekday',
  week: 'Every week',
  month: 'Every month',
  cron: 'By a cron line',
};

/** By cron's numbers. */
export const DAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** Only the fields that `repeat` needs count. The others keep what the user chose before. */
export interface Recurrence {
  repeat: keyof typeof REPEATS;
  minute: number;
  hour: number;
  weekday: number;
  /** A number, or `L` for the last day of the month. */
  date: string;
  cron: string;
}

export function cronOf({ repeat, minute, hour, weekday, date, cron }: Recurrence): string {
  return {
    hour: `${minute} * * * *`,
    day: `${minute} ${hour} * * *`,
    weekday: `${minute} ${hour} * * 1-5`,
    week: `${minute} ${hour} * * ${weekday}`,
    month: `${minute} ${hour} ${date} * *`,
    cron,
  }[repeat];
}

/** The plain choice that gives exactly this line, if there is one. */
export function recurrenceOf(cron: string): Recurrence {
  const [minute, hour, date, , weekday] = cron.split(' ');
  const within = (field: string | undefined, least: number, most: number, otherwise: number) =>
    field && /^\d+$/.test(field) && +field >= least && +field <= most ? +field : otherwise;
  const fields = {
    minute: within(minute, 0, 59, 0),
    hour: within(hour, 0, 23, 2),
    weekday: within(weekday, 0, 6, 1),
    // Later dates would pass over the shorter months.
    date: date === 'L' ? date : String(within(date, 1, 28, 1)),
    cron,
  };
  const repeats = Object.keys(REPEATS) as Recurrence['repeat'][];
  const plain = repeats.find((repeat) => cronOf({ ...fields, repeat }) === cron);
  return { ...fields, repeat: plain ?? 'cron' };
}

export const twoDigits = (number: number) => String(number).padStart(2, '0');

/** "Every weekday at 02:00". Nothing for a line that no plain choice gives. */
export function inWords(cron: string): string | undefined {
  const { repeat, minute, hour, weekday, date } = recurrenceOf(cron);
  const time = `${twoDigits(hour)}:${twoDigits(minute)}`;
  return {
    hour: `Every hour at :${twoDigits(minute)}`,
    day: `Every day at ${time}`,
    weekday: `Every weekday at ${time}`,
    week: `Every ${DAYS[weekday]} at ${time}`,
    month: `Every month on ${date === 'L' ? 'the last day' : `day ${date}`} at ${time}`,
    cron: undefined,
  }[repeat];
}
