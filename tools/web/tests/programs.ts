// Small projects that show what they are doing by the colour of their border.

export function basic(text: string, machine = "zx48"): Record<string, string> {
  return {
    "game.toml": `machine = "${machine}"\n\n[[file]]\nbasic = "main.bas"\n`,
    "main.bas": text,
  };
}

export function withCode(code: string, text = CALLER): Record<string, string> {
  const recipe = `${basic("")["game.toml"] ?? ""}\n[[file]]\ncode = "code.asm"\n`;
  return { "game.toml": recipe, "main.bas": text, "code.asm": code };
}

export const CALLER = `10 CLEAR 39999: LOAD "" CODE : LET n=0
20 LET n=n+1
30 RANDOMIZE USR @paint
40 GO TO 20
`;

export function painter(colour: number): string {
  return `        org 40000\npaint:  ld a,${colour}\n        out (254),a\n        ret\n`;
}

/** Its border is yellow until it is given the keys, and then green. */
export function awaiting(keys: string): Record<string, string> {
  return basic(`10 BORDER 6: INPUT LINE a$\n20 BORDER 2+2*(a$=${keys})\n`);
}

export const CRASHER = withCode(
  "        org 40000\npaint:  ld hl,0\n        push hl\n        ret\n",
);

export const PAGE = `A game from 1983

Type this in, and RUN it:

10 BORDER 4
20 PRINT “HELLO”
30 GOTO 20

Next month: more.
`;
