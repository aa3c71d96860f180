package dev.tripcount.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;

public final class Downloads {
    private Downloads() {}

    /** Marks a response as a file to save, so that a browser never shows its content as a page of ours. */
    public static void begin(HttpServletResponse response, String contentType, String fileName) {
        response.setContentType(contentType);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment()
                        .filename(fileName, UTF_8)
                        .build()
                        .toString());
    }
}
