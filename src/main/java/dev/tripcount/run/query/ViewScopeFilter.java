package dev.tripcount.run.query;

import dev.tripcount.run.memory.MemoryBudget;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Gives each request a {@link ViewScope}, which lasts until its page is written. */
@Component
class ViewScopeFilter extends OncePerRequestFilter {

    private final MemoryBudget budget;

    ViewScopeFilter(MemoryBudget budget) {
        this.budget = budget;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        ViewScope scope = new ViewScope(budget);
        try (scope) {
            chain.doFilter(request, response);
        }
    }
}
