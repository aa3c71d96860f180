package dev.tripcount.web;

import dev.tripcount.format.LimitException;
import dev.tripcount.format.UnknownFormatException;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.LockTimeout;
import dev.tripcount.storage.blob.BlobStoreDown;
import dev.tripcount.web.form.RefusedForm;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.validation.BindException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import tools.jackson.core.JacksonException;

/** Answers every failure: as RFC 9457 JSON on the API, and elsewhere in the form that was sent, or as a page. */
@ControllerAdvice
class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    private final Outages outages;

    Problems(Outages outages) {
        this.outages = outages;
    }

    @ExceptionHandler(Exception.class)
    Object answer(Exception thrown, HttpServletRequest request, HttpServletResponse response) throws Exception {
        boolean outage = Outages.isOutage(thrown) && !(thrown instanceof HttpMessageNotReadableException);
        Exception failure = outage ? outages.report(thrown) : thrown;
        if (thrown instanceof LockTimeout || thrown instanceof BlobStoreDown) {
            failure = Problem.unavailable(String.valueOf(thrown.getMessage()));
        }
        if (response.isCommitted() || thrown instanceof AccessDeniedException) {
            // The container then breaks the connection, so that a download that failed midway does not look whole;
            // or Spring Security asks for sign-in.
            throw thrown;
        }
        // A download may have set its file's length, which would cut this answer short or leave the client waiting.
        response.setContentLengthLong(-1);
        ProblemDetail problem = describe(failure);
        HttpHeaders headers = failure instanceof ErrorResponse error ? error.getHeaders() : HttpHeaders.EMPTY;
        if (Requests.isApi(request)) {
            return ResponseEntity.status(problem.getStatus())
                    .headers(headers)
                    .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                    .body(problem);
        }
        Optional<String> form = Requests.referringPage(request)
                .filter(page -> request.getMethod().equals("POST"));
        if (form.isPresent() && !outage && problem.getStatus() != HttpStatus.INTERNAL_SERVER_ERROR.value()) {
            RefusedForm.leave(
                    request,
                    Requests.path(request),
                    form.get().replaceFirst("\\?.*", ""),
                    failure instanceof Problem refusal ? refusal.field() : null,
                    String.valueOf(problem.getDetail()));
            return ResponseEntity.status(HttpStatus.SEE_OTHER)
                    .header(HttpHeaders.LOCATION, Requests.baseUrl() + form.get())
                    .build();
        }
        headers.forEach((name, values) -> response.setHeader(name, values.get(0)));
        ModelAndView page = new ModelAndView("error", HttpStatusCode.valueOf(problem.getStatus()));
        return page.addObject("error", problem.getTitle()).addObject("detail", problem.getDetail());
    }

    private static ProblemDetail describe(Exception failure) {
        if (failure instanceof ProfileException refusal) {
            return ProblemDetail.forStatusAndDetail(statusOf(refusal), refusal.getMessage());
        }
        if (failure instanceof BindException binding && binding.getFieldError() != null) {
            return badValue(
                    binding.getFieldError().getField(), binding.getFieldError().getRejectedValue());
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return badValue(mismatch.getName(), mismatch.getValue());
        }
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof Problem problem) {
            return problem.getBody();
        }
        if (failure instanceof HttpMessageNotReadableException) {
            // A word without quotes may be a password or a token.
            String fault = cause instanceof JacksonException json
                    ? ": "
                            + Words.shortened(
                                    json.getOriginalMessage().replaceFirst("^(Unrecognized token) '[^']*'", "$1"), 200)
                    : "";
            return badRequest("The body is not the JSON that this route takes" + fault + ". See /api/docs.");
        }
        if (failure instanceof InvalidParameterException) {
            return badRequest("The parameters cannot be decoded. Percent-encode each value as UTF-8.");
        }
        if (failure instanceof NoResourceFoundException) {
            return Problem.notFound("Nothing is at this address. The API is described at /api/docs.")
                    .getBody();
        }
        if (failure instanceof ErrorResponse error) {
            return error.getBody();
        }
        if (Outages.isLostClient(failure)) {
            // It is answered all the same: a client that is still listening would take silence for a 200.
            LOG.debug("The client has gone", failure);
            return badRequest("The connection broke before the request was done. Send it again.");
        }
        LOG.error("A request failed", failure);
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.INTERNAL_SERVER_ERROR, "The server failed. Its log has the cause.");
    }

    private static HttpStatus statusOf(ProfileException refusal) {
        if (refusal instanceof LimitException) {
            return HttpStatus.CONTENT_TOO_LARGE;
        }
        return refusal instanceof UnknownFormatException
                ? HttpStatus.UNSUPPORTED_MEDIA_TYPE
                : HttpStatus.UNPROCESSABLE_CONTENT;
    }

    private static ProblemDetail badValue(String name, @Nullable Object value) {
        return badRequest(
                "The parameter " + name + " cannot be " + Words.quoted(String.valueOf(value)) + ". See /api/docs.");
    }

    private static ProblemDetail badRequest(String detail) {
        return Problem.badRequest(detail).getBody();
    }
}
