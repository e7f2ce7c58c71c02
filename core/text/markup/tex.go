package markup

import (
	"strings"
	"unicode"
)

// Math turns a subset of TeX into a MathML Core <math> element. Beside the symbols of symbols.go it reads
// scripts, \frac, \sqrt, \text, \mathrm, \operatorname, \mathbf, \mathbb, \mathcal, accents, \left and \right,
// and the environments cases and aligned. Two commands are its own: \role{target}{f(x)} colours like a plot,
// and \value{expression} is a number for the page to fill.
func Math(tex string) (Node, error) {
	parser := texParser{newScanner(tex)}
	children := parser.row("")
	if parser.rest != "" {
		parser.fail("markup.unexpected", parser.token())
	}
	if parser.err != nil {
		return Node{}, parser.err
	}
	return element("math", children...), nil
}

const blanks = " \t\r\n"

type texParser struct{ scanner }

func element(tag string, children ...Node) Node {
	return Node{Tag: tag, Math: true, Children: children}
}

func leaf(tag, text string) Node {
	return element(tag, Node{Text: text})
}

// grouped makes one node of several, as MathML's stacking elements need.
func grouped(nodes []Node) Node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	return element("mrow", nodes...)
}

// token consumes one character or one command, with its backslash.
func (p *texParser) token() string {
	p.span(blanks)
	if !p.take(`\`) {
		return p.next()
	}
	if name := p.span(letters); name != "" {
		return `\` + name
	}
	return `\` + p.next()
}

func (p *texParser) peek() string {
	p.span(blanks)
	ahead := *p
	return ahead.token()
}

// expect consumes the token that closes opener.
func (p *texParser) expect(opener, closer string) {
	if p.token() != closer {
		p.fail("markup.unclosed", opener)
	}
}

// row reads terms until one that ends a group, or until stop.
func (p *texParser) row(stop string) []Node {
	var nodes []Node
	previous := ""
	for {
		token := p.peek()
		if token == stop || endsRow[token] {
			return nodes
		}
		if functions[previous] && !opensBracket[token] {
			nodes = append(nodes, space(thinSpace))
		}
		if functions[token] && !expectsOperand(previous) {
			nodes = append(nodes, space(thinSpace))
		}
		term := p.scripted()
		if (token == "-" || token == "+" || token == `\pm`) && expectsOperand(previous) {
			term = term.with("form", "prefix")
		}
		nodes = append(nodes, term)
		if functions[token] || token == `\operatorname` {
			nodes = append(nodes, leaf("mo", functionApplication))
		}
		previous = token
	}
}

// expectsOperand reports whether a sign after this token belongs to what follows, as in "= -1".
func expectsOperand(token string) bool {
	return token == "" || opensBracket[token] || operators[token] != "" || largeOperators[token] != ""
}

// scripted reads an atom with its subscript and superscript.
func (p *texParser) scripted() Node {
	tags := [...]string{"msub", "msup", "msubsup"}
	base := element("mrow")
	if token := p.peek(); token != "^" && token != "_" {
		base = p.atom()
		if base.Attrs["movablelimits"] != "" {
			tags = [...]string{"munder", "mover", "munderover"}
		}
	}
	var below, above []Node
	for {
		switch token := p.peek(); {
		case token == "_" && below == nil:
			p.token()
			below = []Node{p.argument(token)}
		case token == "^" && above == nil:
			p.token()
			above = []Node{p.argument(token)}
		case token == "_" || token == "^":
			p.fail("markup.unexpected", token)
		case below == nil && above == nil:
			return base
		default:
			return element(tags[len(below)+2*len(above)-1], append(append([]Node{base}, below...), above...)...)
		}
	}
}

// argument reads a group or, as TeX does, one character: x^23 is x² times 3.
func (p *texParser) argument(command string) Node {
	token := p.peek()
	switch {
	case endsRow[token]:
		p.fail("markup.argument", command)
		return Node{}
	case strings.Contains(digits, token):
		return leaf("mn", p.token())
	}
	return p.atom()
}

// words reads a braced argument as it stands.
func (p *texParser) words(command string) string {
	if p.token() != "{" {
		p.fail("markup.argument", command)
	}
	return p.until("{", "}")
}

func (p *texParser) atom() Node {
	defer p.descend()()
	token := p.token()
	switch {
	case token == "":
		return Node{}
	case token == "{":
		children := p.row("")
		p.expect("{", "}")
		return grouped(children)
	case strings.Contains(digits, token):
		return leaf("mn", token+p.restOfNumber())
	case token == "^" || token == "_":
		p.fail("markup.unexpected", token)
	}
	if node, ok := symbol(token); ok {
		return node
	}
	switch first := []rune(token)[0]; {
	case first == '\\':
		return p.command(token)
	case unicode.IsLetter(first):
		return leaf("mi", token)
	}
	return leaf("mo", token)
}

func (p *texParser) restOfNumber() string {
	var number strings.Builder
	number.WriteString(p.span(digits))
	for _, separator := range []string{"{,}", "{,}", "."} {
		if after, ok := strings.CutPrefix(p.rest, separator); ok && strings.IndexAny(after, digits) == 0 {
			p.rest = after
			number.WriteString(strings.Trim(separator, "{}") + p.span(digits))
		}
	}
	return number.String()
}
