package dev.tripcount.web;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Knows whether anyone is using the server. Probes and metrics do not count. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
public class Traffic extends OncePerRequestFilter {

    private final AtomicInteger underWay = new AtomicInteger();
    private volatile long lastEnd = System.nanoTime();

    public boolean isQuietFor(Duration time) {
        return underWay.get() == 0 && System.nanoTime() - lastEnd >= time.toNanos();
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return Requests.path(request).startsWith("/actuator/");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        underWay.incrementAndGet();
        try {
            chain.doFilter(request, response);
        } finally {
            lastEnd = System.nanoTime();
            underWay.decrementAndGet();
        }
    }
}
