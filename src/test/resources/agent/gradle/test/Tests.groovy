class SumsSpec extends spock.lang.Specification {
    def "sums many"() {
        expect:
        Sums.upTo(50_000) > 0
    }

    def "sums each"() {
        expect:
        Sums.upTo(count) > 0

        where:
        count << [10, 20]
    }
}

class AloneTest {
    @org.junit.Test
    void sums() { Sums.upTo(35) }
}

class VintageTest {
    @org.junit.Test
    void sums() { Sums.upTo(30) }
}

class NextTest {
    @org.testng.annotations.Test
    void sums() { Sums.upTo(40) }
}
