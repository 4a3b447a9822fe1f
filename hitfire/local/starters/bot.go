// A Hitfire bot in Go. Change `score`, build it with `hitfire bot build`, and then see whether it
// got better with `hitfire arena`.
//
// Standard output carries your answers, one JSON object a line. Log with log.Println.
package main

import (
	"encoding/json"
	"os"
	"strings"
)

// View is what your seat can see. It also has rules, and presses (in Blast, slots).
type View struct {
	Hand, Discards        []string
	Top, Color            string
	Seat, Direction, Pile int
	Counts, Totals        []int
}

// Move is one that you may make, such as {"do": "play", "card": "red-7"} or {"do": "hit"}.
type Move struct {
	Do     string `json:"do"`
	Card   string `json:"card,omitempty"`
	Color  string `json:"color,omitempty"`
	Top    string `json:"top,omitempty"`
	Target *int   `json:"target,omitempty"`
	Uno    bool   `json:"uno,omitempty"`
}

// choose returns one entry of legal. Each already calls UNO when it has to.
func choose(view View, legal []Move) Move {
	best := legal[0]
	for _, move := range legal {
		if score(view, move) > score(view, best) {
			best = move
		}
	}
	return best
}

func score(view View, move Move) int {
	if move.Do == "challenge" {
		return -1001
	} else if move.Do != "play" && move.Do != "open" {
		return -1000
	}
	color, points := move.Color, 0
	if color == "" {
		color, _, _ = strings.Cut(move.Card, "-")
	}

	// Stay in the colour that you hold most of.
	for _, held := range view.Hand {
		if strings.HasPrefix(held, color) {
			points++
		}
	}
	// A wild always fits, so keep it for when nothing else does.
	if move.Card == "" || strings.HasPrefix(move.Card, "wild") {
		points -= 100
	}
	// Aim at whoever is closest to going out.
	if move.Target != nil {
		points -= view.Counts[*move.Target]
	}
	return points
}

func main() {
	input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for input.More() {
		var message struct {
			Type  string
			ID    int
			View  View
			Legal []Move
		}
		if err := input.Decode(&message); err != nil {
			panic(err)
		}
		if message.Type == "turn" {
			output.Encode(map[string]any{"id": message.ID, "move": choose(message.View, message.Legal)})
		}
	}
}
