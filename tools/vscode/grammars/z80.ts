// Assembly, in all four dialects.

import { anyOf, groups, re, type Rule, token } from "./rules";

const JUMPS = anyOf("call djnz jp jr ret reti retn rst");
const INSTRUCTIONS = anyOf(`
  adc add and bit ccf cp cpd cpdr cpi cpir cpl daa dec di ei ex exa exd exx halt im in inc ind indr
  inf ini inir ld ldd lddr ldi ldir neg nop or otdr otir out outd outi pop push res rl rla rlc rlca
  rld rr rra rrc rrca rrd sbc scf set sl1 sla sli sll sra srl sub xor`);
/** These are no labels, even in the first column. */
const RESERVED = anyOf(`
  equ defl proc endp local db defb defm dw defw ds defs org end include incbin if else endif macro
  rept irp endm endr edup endw endmacro endrept exitm endmodule endregion endpicture ends endstruct
  dephase unphase`);
const DIRECTIVES = anyOf(`
  set module endmod dm byte text ascii word d24 dd defd dword dz asciz dc dp defp dh defh hex dg
  defg abyte abytec abytez charset block fill align phase disp textarea ent endt region binary
  insert incpng picture struct ifn ifdef ifndef ifused ifnused elseif elif dup while shift define
  defcont defarray undefine undef assert error warning display echo device defdevice slot page mmu
  opt output size fpos hexout hexend savehex savedev outend savebin emptytap savetap savesna tapout
  tapend`);
const REGISTERS = anyOf(`
  a b c d e h l i r f af bc de hl ix iy sp ixh ixl iyh iyl xh xl yh yl hx lx hy ly
  nz z nc po pe p m`);
const OPERATORS = anyOf(`
  high low abs not mod shl shr lt le gt ge eq ne and xor or defined exist sizeof tstates
  tstates_taken`);
const NAME = re`[.@]?[A-Za-z_][\w.]*`;
const DIRECTIVE = `[.#]?(?:${RESERVED}|${DIRECTIVES})`;

const COMMENTS: Rule[] = [
  token("comment.line", "(?:;|//).*"),
  { name: "comment.block", begin: re`/\*`, end: re`\*/` },
];

const OPERANDS: Rule[] = [
  ...COMMENTS,
  {
    name: "string.quoted.double",
    begin: '"',
    end: '"|$',
    patterns: [token("constant.character.escape", re`\\(?:x\h{1,2}|[0-7]{1,3}|.)`)],
  },
  token("string.quoted.single", "'[^']*'"),
  groups(re`(?<=(?i:include))\s*(<[^>]+>)`, "string.quoted.other"),
  token("constant.numeric", re`(?:[$#&]\h+|%[01_]+|@[0-7]+|\d\w*)\b`),
  token("variable.language.register", re`(?i:af)'|${REGISTERS}(?![\w.])`),
  token("keyword.operator.wordlike", re`${OPERATORS}(?![\w.])`),
  token("variable.other", NAME),
  token("variable.language", re`\$+`),
  token("keyword.operator", "[-+*/%&|^~!<>=]"),
];

/** A keyword is one only at the start of a statement, so `jp end` names a label. */
const statement = (name: string, word: string): Rule => ({
  begin: re`(?:${word})(?![\w.])`,
  beginCaptures: { 0: { name } },
  end: re`[:\\]|$`,
  patterns: OPERANDS,
});

const ALWAYS_A_KEYWORD = re`(?:${JUMPS}|${INSTRUCTIONS}|${RESERVED}|(?=[.#])${DIRECTIVE})(?![\w.])`;
const DIRECTIVE_WITH_OPERANDS = re`${DIRECTIVES}[ \t]+(?![\s;=]|${ALWAYS_A_KEYWORD})`;

export const Z80: Rule[] = [
  ...COMMENTS,
  groups(re`^\s*((?:${NAME}|\d+)(?:\+[\d*])?):`, "entity.name.function.label"),
  groups(re`^\s*(${NAME})(?=\s*=|\s+\.?(?i:equ|defl)\b)`, "variable.other.constant"),
  groups(
    `^(?!${ALWAYS_A_KEYWORD}|${DIRECTIVE_WITH_OPERANDS})(${NAME})`,
    "entity.name.function.label",
  ),
  {
    match: re`(?<!\S)[.#]{2,}(?!\S)`,
    captures: {
      0: { patterns: [token("string.other.ink", "#+"), token("comment.other.paper", re`\.+`)] },
    },
  },
  statement("keyword.control", JUMPS),
  statement("keyword.other.instruction", INSTRUCTIONS),
  statement("storage.type.directive", DIRECTIVE),
  statement("entity.name.function.macro", NAME),
  { begin: "=", end: re`[:\\]|$`, patterns: OPERANDS },
  token("constant.numeric", re`\.\d+`),
];
