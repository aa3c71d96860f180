package dev.tripcount.web;

import dev.tripcount.storage.DiskFailure;
import dev.tripcount.storage.Recovery;
import dev.tripcount.storage.blob.BlobStoreDown;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.catalina.connector.ClientAbortException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.filter.OncePerRequestFilter;

/** Answers 503 while the disk is full or the database is lost, also where that is found before any controller runs. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 5)
class Outages extends OncePerRequestFilter {
    private static final Logger LOG = LoggerFactory.getLogger(Outages.class);
    private static final String CAUSE =
            "The server cannot use its database or its disk, which may be full. Nothing that it had acknowledged is lost.";

    private final ErrorWriter errorWriter;

    private final Recovery recovery;

    Outages(ErrorWriter errorWriter, Recovery recovery) {
        this.recovery = recovery;
        this.errorWriter = errorWriter;
    }

    /** Starts the recovery, and gives the answer. */
    Problem report(Throwable outage) {
        LOG.warn(
                "The database or the disk failed: {}",
                NestedExceptionUtils.getMostSpecificCause(outage).toString());
        recovery.afterOutage();
        return Problem.unavailable(CAUSE);
    }

    /** Goes by the container's own exceptions. Spring's helper takes any EOFException for one, even a cut-off file's. */
    static boolean isLostClient(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).anyMatch(Outages::isAbort);
    }

    private static boolean isAbort(Throwable cause) {
        return cause instanceof ClientAbortException || cause instanceof AsyncRequestNotUsableException;
    }

    static boolean isOutage(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (isAbort(cause)
                    || cause instanceof BlobStoreDown
                    || cause instanceof DataIntegrityViolationException
                    || cause instanceof InvalidDataAccessResourceUsageException) {
                return false;
            }
            if (cause instanceof SQLException
                    || cause instanceof TransactionException
                    || cause instanceof DataAccessResourceFailureException
                    || cause instanceof DiskFailure) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            chain.doFilter(request, response);
        } catch (DataAccessException | TransactionException failure) {
            if (response.isCommitted() || !isOutage(failure)) {
                throw failure;
            }
            Problem problem = report(failure);
            problem.getHeaders().forEach((name, values) -> response.setHeader(name, values.get(0)));
            errorWriter.send(response, HttpStatus.SERVICE_UNAVAILABLE, problem.detail());
        }
    }
}
