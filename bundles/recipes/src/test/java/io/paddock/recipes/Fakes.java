package io.paddock.recipes;

import io.paddock.api.client.Client;
import io.paddock.api.client.Clients;
import io.paddock.api.recipes.SessionOptions;
import io.paddock.recipes.session.Keeper;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;

/** Clients whose answers a test makes up. */
public final class Fakes {
    private Fakes() {}

    public static Client client(InvocationHandler handler) {
        return fake(Client.class, handler);
    }

    public static Keeper keeperOver(Client client) {
        return new Keeper(fake(Clients.class, (self, method, arguments) -> client), SessionOptions.named("test"));
    }

    private static <T> T fake(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
