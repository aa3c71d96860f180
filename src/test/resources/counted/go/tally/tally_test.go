package tally

import "testing"

const many = 300

func upTo(size int) (numbers []int) {
	for number := 0; number < size; number++ {
		numbers = append(numbers, number)
	}
	return numbers
}

func TestMany(t *testing.T) {
	if Count(upTo(many)) != many/7+1 {
		t.Fail()
	}
}

func TestFew(t *testing.T) {
	if Count(upTo(1))+Count(upTo(7)) != 2 {
		t.Fail()
	}
}
