import java.io.IOException;
import java.net.InetSocketAddress;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.LightingChunk;
import net.minestom.server.instance.block.Block;

/** Minestom on loopback, offline, with level ground and no game. */
public class Serve {
    private static final int GROUND = 64;

    public static void main(String[] arguments) throws IOException {
        var server = MinecraftServer.init();
        var world = MinecraftServer.getInstanceManager().createInstanceContainer();
        world.setChunkSupplier(LightingChunk::new);
        world.setGenerator(unit -> unit.modifier().fillHeight(0, GROUND, Block.GRASS_BLOCK));
        MinecraftServer.getGlobalEventHandler().addListener(AsyncPlayerConfigurationEvent.class, event -> {
            event.setSpawningInstance(world);
            event.getPlayer().setRespawnPoint(new Pos(0.5, GROUND, 0.5));
        });
        server.start(new InetSocketAddress("127.0.0.1", 0));
        System.out.println("Listening on 127.0.0.1:" + MinecraftServer.getServer().getPort());
        System.in.readAllBytes(); // so that it ends with the benchmark
        System.exit(0);
    }
}
