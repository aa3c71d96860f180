package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.*;
import org.mockito.Mockito;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.ConcurrentLruCache;

@TestMethodOrder(MethodOrderer.MethodName.class)
class PetsTest {
    static final JdbcTemplate DATABASE = Fixtures.database();
    static final String SUM = "1" + " + 1".repeat(1_000);
    static final ConcurrentLruCache<String, Object> PARSED = cache();

    static ConcurrentLruCache<String, Object> cache() {
        return new ConcurrentLruCache<>(9, new SpelExpressionParser()::parseExpression);
    }

    @Test void cachedFirst() { PARSED.get(SUM); }

    @Test void cachedSecond() { PARSED.get(SUM); }

    @Test void cachedAnew() { cache().get(SUM); }

    @Test void faked() { assertEquals(600_000, Pets.ticks(new Fixtures.SlowClock())); }

    @Test void mocked() { assertEquals(0, Pets.ticks(Mockito.mock(Pets.Clock.class))); }

    @Test void helped() { assertEquals(42, Fixtures.count(DATABASE)); }

    @Test void lists() { assertEquals(42, new Pets(DATABASE).names(42).size()); }

    @Test void makes() { Pets.make(); }

    @Test void threaded() {
        CompletableFuture.completedFuture("select sum(x * x) from system_range(1, 9000)").thenAcceptAsync(DATABASE::execute).join();
    }
}
