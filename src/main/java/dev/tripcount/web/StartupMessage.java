package dev.tripcount.web;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Says where the dashboard is, once it answers. */
@Component
class StartupMessage {
    private static final Logger LOG = LoggerFactory.getLogger(StartupMessage.class);

    @EventListener
    void greet(ApplicationReadyEvent ready) {
        Environment settings = ready.getApplicationContext().getEnvironment();
        LOG.info(
                "Tripcount is at http://{}:{}{}/",
                settings.getProperty("server.address"),
                settings.getProperty("local.server.port"),
                settings.getProperty("server.servlet.context-path", ""));
    }
}
