package dev.tripcount.web;

import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.ErrorResponseException;

/** A request that cannot be met. The detail names the cause, the place and the remedy. */
public final class Problem extends ErrorResponseException {
    private @Nullable String field;

    public Problem(HttpStatus status, String detail) {
        super(status, ProblemDetail.forStatusAndDetail(status, detail), null);
    }

    public static Problem badRequest(String detail) {
        return new Problem(HttpStatus.BAD_REQUEST, detail);
    }

    public static Problem notFound(String detail) {
        return new Problem(HttpStatus.NOT_FOUND, detail);
    }

    public static Problem conflict(String detail) {
        return new Problem(HttpStatus.CONFLICT, detail);
    }

    public static Problem unprocessable(String detail) {
        return new Problem(HttpStatus.UNPROCESSABLE_CONTENT, detail);
    }

    /** For a request that may well succeed if it is sent again. */
    public static Problem unavailable(String cause) {
        Problem problem = new Problem(HttpStatus.SERVICE_UNAVAILABLE, cause + " Try again in a few seconds.");
        problem.getHeaders().set(HttpHeaders.RETRY_AFTER, "5");
        return problem;
    }

    /** Names the field of a form that this is about. A detail that starts with the field's name needs none. */
    public Problem at(String name) {
        field = name;
        return this;
    }

    @Nullable
    String field() {
        return field;
    }

    public String detail() {
        return String.valueOf(getBody().getDetail());
    }
}
