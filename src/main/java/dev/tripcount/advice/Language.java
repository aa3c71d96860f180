package dev.tripcount.advice;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Symbol;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The compiled languages, which a PGO build can help. */
public enum Language {
    C(".*\\.c", null),
    CPP(".*\\.(?:cc|cpp|cxx|C|hpp)", "_Z.*"),
    RUST(".*\\.rs", "_R[A-Z].*|_ZN.*17h\\p{XDigit}{16}E.*"),
    GO(".*\\.go", null);

    private static final int LOOKED_AT = 200;

    private final Pattern file;
    private final @Nullable Pattern symbol;

    Language(String file, @Nullable String symbol) {
        this.file = Pattern.compile(file);
        this.symbol = symbol == null ? null : Pattern.compile(symbol);
    }

    /**
     * Each language can call code in those listed before it, so the last one seen among the heaviest functions wins.
     */
    public static Optional<Language> of(Analysis analysis) {
        return analysis.ranking()
                .heaviestFirst()
                .limit(LOOKED_AT)
                .mapToObj(index -> analysis.profile().functions().get(index).symbol())
                .flatMap(function -> Arrays.stream(values()).filter(language -> language.has(function)))
                .max(Comparator.naturalOrder());
    }

    private boolean has(Symbol function) {
        return (function.file() != null && file.matcher(function.file()).matches())
                || (symbol != null && symbol.matcher(function.rawName()).matches());
    }
}
