package dev.tripcount.review.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.rule.Verdict;
import dev.tripcount.web.Requests;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

enum ReportFormat {
    JSON,
    MARKDOWN,
    JUNIT;

    static final String DESCRIPTION =
            "format is json, markdown or junit. The header Tripcount-Verdict has the verdict.";

    static ReportFormat named(String format) {
        return Requests.choice(ReportFormat.class, "format", format);
    }

    ResponseEntity<Object> answer(Verdict verdict, Object report) {
        MediaType type = switch (this) {
            case JSON -> MediaType.APPLICATION_JSON;
            case MARKDOWN -> new MediaType(MediaType.TEXT_MARKDOWN, UTF_8);
            case JUNIT -> new MediaType(MediaType.APPLICATION_XML, UTF_8);
        };
        return ResponseEntity.ok()
                .header("Tripcount-Verdict", verdict.id())
                .contentType(type)
                .body(report);
    }
}
