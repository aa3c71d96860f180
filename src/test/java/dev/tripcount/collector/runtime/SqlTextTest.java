package dev.tripcount.collector.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select p1_0.id, max(a, b) from pets p1_0 where owner_id = 42 | select … from pets p1_0 where owner_id = ?
            SELECT count(*)   FROM t2 /* by 'me' */ WHERE x > 1.5e3      | SELECT count(*) FROM t2 WHERE x > ?
            delete from t where id in (1, 2,3) or id in (?, ?)           | delete from t where id in (?) or id in (?)
            update t set a = 'it''s secret', b = 'c:\\' where c = 'x'    | update t set a = ?, b = ? where c = ?
            update t set a = 'it\\'s secret' where b = $tag$se'cret$tag$ | update t set a = ? where b = ?
            select 'never closed secret                                  | select ?
            """)
    void literalsCommentsAndColumnsAreLeftOut(String sql, String shown) {
        assertThat(SqlText.of(sql)).isEqualTo(shown);
    }

    @Test
    void aHugeStatementIsCut() {
        assertThat(SqlText.of("insert into t values " + "(a), ".repeat(1_000_000)))
                .hasSize(401)
                .endsWith("…");
    }
}
