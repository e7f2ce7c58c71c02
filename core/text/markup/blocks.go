package markup

import "strings"

// Blocks parses a passage. A blank line ends a paragraph, lines that begin with "- " make a list,
// and $$...$$ sets a formula on a line of its own.
func Blocks(src string) ([]Node, error) {
	if err := newScanner(src).err; err != nil {
		return nil, err
	}
	var blocks []Node
	for _, piece := range split(src) {
		children, err := Inline(piece.source)
		if err != nil {
			return nil, err
		}
		block := Node{Tag: piece.tag, Children: children}
		switch last := len(blocks) - 1; {
		case piece.tag == "p":
			blocks = append(blocks, block)
		case last >= 0 && blocks[last].Tag == "ul":
			blocks[last].Children = append(blocks[last].Children, block)
		default:
			blocks = append(blocks, Node{Tag: "ul", Children: []Node{block}})
		}
	}
	return blocks, nil
}

// piece is the source of one paragraph or list item.
type piece struct{ tag, source string }

func split(src string) []piece {
	var pieces []piece
	continues := false
	for line := range strings.Lines(src) {
		line = strings.TrimSpace(line)
		switch item, isItem := strings.CutPrefix(line, "- "); {
		case line == "":
		case isItem:
			pieces = append(pieces, piece{"li", item})
		case continues:
			pieces[len(pieces)-1].source += " " + line
		default:
			pieces = append(pieces, piece{"p", line})
		}
		continues = line != ""
	}
	return pieces
}
