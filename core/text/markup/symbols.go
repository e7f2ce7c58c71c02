package markup

import "strings"

const (
	functionApplication = "\u2061" // invisible; screen readers say "of"
	thinSpace           = "0.17em"
)

var (
	identifiers = pairs(`\alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ \iota ι
		\kappa κ \lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \sigma σ \tau τ \upsilon υ \phi ϕ \varphi φ \chi χ \psi ψ
		\omega ω \ell ℓ \partial ∂`)
	uprights = pairs(`\Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Phi Φ \Psi Ψ \Omega Ω
		\infty ∞ \nabla ∇ \top ⊤ \dots … \ldots … \cdots ⋯ \% % \# # \& & \_ _ / / . . ' ′ \prime ′ ! !`)
	operators = pairs(`+ + - − * ∗ = = < < > > , , ; ; : : \pm ± \times × \cdot ⋅ \div ÷ \circ ∘ \odot ⊙ \ast ∗
		\le ≤ \leq ≤ \ge ≥ \geq ≥ \lt < \gt > \ne ≠ \neq ≠ \approx ≈ \sim ∼ \equiv ≡ \propto ∝ \ll ≪ \gg ≫ \mid ∣
		\in ∈ \notin ∉ \subset ⊂ \subseteq ⊆ \cup ∪ \cap ∩ \land ∧ \lor ∨ \neg ¬ \forall ∀ \exists ∃ \int ∫
		\to → \rightarrow → \gets ← \leftarrow ← \mapsto ↦ \Rightarrow ⇒ \iff ⟺`)
	brackets = pairs(`( ( ) ) [ [ ] ] \{ { \} } | | \| ‖ \lvert | \rvert | \lVert ‖ \rVert ‖
		\langle ⟨ \rangle ⟩ \lfloor ⌊ \rfloor ⌋ \lceil ⌈ \rceil ⌉`)
	// largeOperators take their limits below and above when displayed.
	largeOperators = pairs(`\sum ∑ \prod ∏ \lim lim \max max \min min \sup sup \inf inf \argmin argmin \argmax argmax`)
	accents        = pairs(`\hat ˆ \bar ¯ \tilde ˜ \vec → \dot ˙`)
	spaces         = map[string]string{`\,`: thinSpace, `\:`: "0.22em", `\;`: "0.28em", `\ `: "0.33em", "~": "0.33em", `\quad`: "1em", `\qquad`: "2em"}

	functions    = set(`\sin \cos \tan \sinh \cosh \tanh \arcsin \arccos \arctan \exp \log \ln \det`)
	opensBracket = set(`( [ \{ \left \lvert \lVert \langle \lfloor \lceil`)
	endsRow      = map[string]bool{"": true, "}": true, "&": true, `\\`: true, `\right`: true, `\end`: true}
)

// symbol returns the element for a token that takes no argument.
func symbol(token string) (Node, bool) {
	switch {
	case identifiers[token] != "":
		return leaf("mi", identifiers[token]), true
	case uprights[token] != "":
		return upright(uprights[token]), true
	case functions[token]:
		return leaf("mi", token[1:]), true
	case operators[token] != "":
		return leaf("mo", operators[token]), true
	case brackets[token] != "":
		return rigid(brackets[token]), true
	case largeOperators[token] != "":
		return leaf("mo", largeOperators[token]).with("movablelimits", "true").with("lspace", "0").with("rspace", thinSpace), true
	case spaces[token] != "":
		return space(spaces[token]), true
	}
	return Node{}, false
}

func upright(text string) Node {
	return leaf("mi", text).with("mathvariant", "normal")
}

// rigid is a mark that neither grows nor takes space, as TeX's are without \left and \right.
func rigid(mark string) Node {
	return leaf("mo", mark).with("stretchy", "false").with("lspace", "0").with("rspace", "0")
}

func space(width string) Node {
	return element("mspace").with("width", width)
}

// pairs reads tokens and their characters, given by turns.
func pairs(list string) map[string]string {
	fields := strings.Fields(list)
	table := make(map[string]string, len(fields)/2)
	for i := 0; i < len(fields); i += 2 {
		table[fields[i]] = fields[i+1]
	}
	return table
}

func set(list string) map[string]bool {
	members := map[string]bool{}
	for token := range strings.FieldsSeq(list) {
		members[token] = true
	}
	return members
}
