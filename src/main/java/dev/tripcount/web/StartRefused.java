package dev.tripcount.web;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** A reason not to start, which is printed with its remedy and without a stack trace. */
public final class StartRefused extends RuntimeException {

    private final String remedy;

    public StartRefused(String cause, String remedy) {
        super(cause);
        this.remedy = remedy;
    }

    public static final class Explainer extends AbstractFailureAnalyzer<StartRefused> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, StartRefused cause) {
            return new FailureAnalysis(cause.getMessage(), cause.remedy, cause);
        }
    }
}
