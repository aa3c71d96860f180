package app;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordsTest {
    static String text(int words) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < words; i++) text.append('w').append(i).append(' ');
        return text.toString();
    }

    @Test void many() { assertEquals(200_000, Words.count(text(200_000))); }

    @ParameterizedTest @ValueSource(ints = {10, 20}) void few(int words) { assertEquals(words, Words.count(text(words))); }

    @Test void titles() { assertEquals("AB", Words.title("ab")); }

    @Test void headings() { assertEquals("C", Words.title("c")); }

    @Test void pooled() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        assertEquals(100, pool.submit(() -> Words.count(text(100))).get());
        pool.shutdown();
    }
}
