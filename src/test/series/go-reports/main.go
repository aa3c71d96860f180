// Publishes weather reports, in phases that spend their time in Go's library.
// Slowdown a is in renderPages, b in signReports.
package main

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"math/big"
	"os"
	"runtime/pprof"
	"strconv"
	"text/template"
	"time"
)

type Report struct {
	Station string `xml:"station,attr"`
	Taken   string
	Celsius float64
}

func main() {
	rounds, err := strconv.Atoi(os.Args[2])
	check(err)
	profile, err := os.Create(os.Args[3])
	check(err)
	check(pprof.StartCPUProfile(profile))
	for round := 0; round < rounds; round++ {
		fmt.Println(publish(os.Args[1]))
	}
	pprof.StopCPUProfile()
	check(profile.Close())
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func work(usual int, slowed bool) int {
	if slowed {
		return usual * 3 / 2
	}
	return usual
}

func publish(slowdown string) int {
	reports := make([]Report, 200)
	for i := range reports {
		taken := time.Unix(int64(1600000000+i*86461), 0).UTC().Format(time.RFC1123)
		reports[i] = Report{fmt.Sprintf("Hill \"%d\", north", i), taken, float64(i*37%400) / 11}
	}
	return exchangeXML(reports, 260) +
		renderPages(reports, work(290, slowdown == "a")) +
		exportTables(reports, 1900) +
		signReports(reports, work(380, slowdown == "b")) +
		checkTimes(reports, 3100)
}

func exchangeXML(reports []Report, rounds int) (count int) {
	type Feed struct{ Reports []Report }
	for i := 0; i < rounds; i++ {
		text, err := xml.Marshal(Feed{reports})
		check(err)
		var feed Feed
		check(xml.Unmarshal(text, &feed))
		count += len(feed.Reports)
	}
	return
}

func renderPages(reports []Report, rounds int) (size int) {
	page := template.Must(template.New("page").Parse(
		`{{range .}}<li>{{html .Station}}: {{printf "%.1f" .Celsius}}{{if gt .Celsius 30.0}} hot{{end}}{{end}}`))
	var out bytes.Buffer
	for i := 0; i < rounds; i++ {
		out.Reset()
		check(page.Execute(&out, reports))
		size += out.Len()
	}
	return
}

func exportTables(reports []Report, rounds int) (count int) {
	var out bytes.Buffer
	for i := 0; i < rounds; i++ {
		table := csv.NewWriter(&out)
		for _, report := range reports {
			check(table.Write([]string{report.Station, report.Taken, strconv.FormatFloat(report.Celsius, 'g', -1, 64)}))
		}
		table.Flush()
		rows, err := csv.NewReader(&out).ReadAll()
		check(err)
		count += len(rows)
	}
	return
}

func signReports(reports []Report, rounds int) (bits int) {
	modulus := new(big.Int).Lsh(big.NewInt(1), 1024)
	modulus.Sub(modulus, big.NewInt(105))
	key := new(big.Int).Div(modulus, big.NewInt(7))
	for i := 0; i < rounds; i++ {
		message := new(big.Int).SetBytes([]byte(reports[i%len(reports)].Taken))
		bits += message.Exp(message, key, modulus).BitLen()
	}
	return
}

func checkTimes(reports []Report, rounds int) (days int) {
	for i := 0; i < rounds; i++ {
		for _, report := range reports {
			taken, err := time.Parse(time.RFC1123, report.Taken)
			check(err)
			days += taken.YearDay()
		}
	}
	return
}
