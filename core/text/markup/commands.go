package markup

import "strings"

// command reads the arguments of a TeX command.
func (p *texParser) command(name string) Node {
	switch name {
	case `\frac`:
		return element("mfrac", p.argument(name), p.argument(name))
	case `\tfrac`:
		return element("mfrac", p.argument(name), p.argument(name)).with("displaystyle", "false")
	case `\sqrt`:
		return p.root()
	case `\text`:
		// MathML trims ordinary spaces at the ends of a token.
		return leaf("mtext", strings.ReplaceAll(p.words(name), " ", "\u00a0"))
	case `\mathrm`, `\operatorname`:
		return upright(p.words(name))
	case `\mathbf`, `\mathbb`, `\mathcal`:
		return upright(strings.Map(alphabets[name].restyle, p.words(name)))
	case `\left`:
		return p.fenced()
	case `\begin`:
		return p.environment()
	case `\role`:
		role := p.words(name)
		if !isName(role) {
			p.fail("markup.argument", name)
		}
		return element("mrow", p.argument(name)).with("data-role", role)
	case `\value`:
		return element("mn").with("data-value", strings.TrimSpace(p.words(name)))
	}
	if accent, ok := accents[name]; ok {
		return element("mover", p.argument(name), rigid(accent)).with("accent", "true")
	}
	p.fail("markup.command", name)
	return Node{}
}

func (p *texParser) root() Node {
	if p.peek() != "[" {
		return element("msqrt", p.argument(`\sqrt`))
	}
	p.token()
	index := grouped(p.row("]"))
	p.expect("[", "]")
	return element("mroot", p.argument(`\sqrt`), index)
}

func (p *texParser) fenced() Node {
	children := append(p.fence(`\left`), p.row("")...)
	p.expect(`\left`, `\right`)
	return element("mrow", append(children, p.fence(`\right`)...)...)
}

// fence reads the bracket after \left or \right. A full stop stands for none.
func (p *texParser) fence(command string) []Node {
	token := p.token()
	if bracket, ok := brackets[token]; ok {
		return []Node{leaf("mo", bracket).with("stretchy", "true")}
	}
	if token != "." {
		p.fail("markup.argument", command)
	}
	return nil
}

// environment reads rows of cells. The class lets the style sheet align the columns, which MathML Core cannot.
func (p *texParser) environment() Node {
	name := p.words(`\begin`)
	if name != "cases" && name != "aligned" {
		p.fail("markup.command", `\begin{`+name+`}`)
	}
	table, row := element("mtable").with("class", name), element("mtr")
	for separator := "&"; separator == "&" || separator == `\\`; {
		row.Children = append(row.Children, element("mtd", p.row("")...))
		if separator = p.token(); separator != "&" {
			table.Children, row = append(table.Children, row), element("mtr")
		}
		if separator != "&" && separator != `\\` && (separator != `\end` || p.words(`\end`) != name) {
			p.fail("markup.unclosed", `\begin{`+name+`}`)
		}
	}
	if name == "cases" {
		return element("mrow", leaf("mo", "{").with("stretchy", "true"), table)
	}
	return table.with("displaystyle", "true")
}

// alphabet places the letters of one of Unicode's mathematical styles. MathML Core has no attribute for them.
type alphabet struct {
	capitalA, smallA rune
	elsewhere        map[rune]rune // letters that Unicode had encoded earlier
}

var alphabets = map[string]alphabet{
	`\mathbf`: {'𝐀', '𝐚', nil},
	`\mathbb`: {'𝔸', '𝕒', map[rune]rune{'C': 'ℂ', 'H': 'ℍ', 'N': 'ℕ', 'P': 'ℙ', 'Q': 'ℚ', 'R': 'ℝ', 'Z': 'ℤ'}},
	`\mathcal`: {'𝒜', '𝒶', map[rune]rune{
		'B': 'ℬ', 'E': 'ℰ', 'F': 'ℱ', 'H': 'ℋ', 'I': 'ℐ', 'L': 'ℒ', 'M': 'ℳ', 'R': 'ℛ', 'e': 'ℯ', 'g': 'ℊ', 'o': 'ℴ',
	}},
}

func (a alphabet) restyle(letter rune) rune {
	switch {
	case a.elsewhere[letter] != 0:
		return a.elsewhere[letter]
	case 'A' <= letter && letter <= 'Z':
		return a.capitalA + letter - 'A'
	case 'a' <= letter && letter <= 'z':
		return a.smallA + letter - 'a'
	}
	return letter
}
