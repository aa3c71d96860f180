package dev.tripcount.storage;

import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.bytecode.internal.none.BytecodeProviderImpl;
import org.hibernate.bytecode.spi.BytecodeProvider;
import org.hibernate.service.spi.ServiceContributor;

/** No entity is loaded lazily, so Hibernate needs no proxies. That spares the start their making, and the jar Byte Buddy. */
public final class NoEntityProxies implements ServiceContributor {
    static final BytecodeProvider PROVIDER = new BytecodeProviderImpl();

    @Override
    public void contribute(StandardServiceRegistryBuilder services) {
        services.addService(BytecodeProvider.class, PROVIDER);
    }
}
