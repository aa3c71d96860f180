package dev.tripcount.notify.delivery;

import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** A project's destinations, of every kind. */
@Component
public class Destinations {
    private final List<Destination.Source> sources;

    Destinations(List<Destination.Source> sources) {
        this.sources = sources;
    }

    public List<Destination> of(String project) {
        return sources.stream()
                .<Destination>flatMap(source -> source.of(project).stream())
                .toList();
    }

    Optional<Destination> find(String project, String id) {
        return of(project).stream().filter(it -> it.id().equals(id)).findFirst();
    }
}
