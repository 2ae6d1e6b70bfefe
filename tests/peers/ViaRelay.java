import com.viaversion.viabackwards.ViaBackwardsPlatformImpl;
import com.viaversion.viarewind.ViaRewindPlatformImpl;
import com.viaversion.viaversion.ViaManagerImpl;
import com.viaversion.viaversion.api.Via;
import com.viaversion.viaversion.api.connection.UserConnection;
import com.viaversion.viaversion.api.platform.ViaPlatformLoader;
import com.viaversion.viaversion.api.protocol.version.ProtocolVersion;
import com.viaversion.viaversion.api.protocol.version.VersionProvider;
import com.viaversion.viaversion.api.type.Types;
import com.viaversion.viaversion.commands.ViaCommandHandler;
import com.viaversion.viaversion.configuration.AbstractViaConfig;
import com.viaversion.viaversion.exception.CancelCodecException;
import com.viaversion.viaversion.platform.*;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufInputStream;
import io.netty.buffer.Unpooled;
import io.netty.channel.*;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.CodecException;
import io.netty.handler.codec.protobuf.ProtobufVarint32FrameDecoder;
import io.netty.handler.codec.protobuf.ProtobufVarint32LengthFieldPrepender;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.logging.Logger;
import java.util.zip.InflaterInputStream;

/**
 * ViaVersion, ViaBackwards and ViaRewind between two loopback sockets, in the place of a proxy.
 * Arguments: the port to listen on, the server's port, and the server's protocol number.
 */
public class ViaRelay {
    public static void main(String[] args) throws Exception {
        loadVia(ProtocolVersion.getProtocol(Integer.parseInt(args[2])));
        var server = new InetSocketAddress("127.0.0.1", Integer.parseInt(args[1]));
        new ServerBootstrap()
            .group(new NioEventLoopGroup(1))
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.AUTO_READ, false)
            .childHandler(new ChannelInitializer<>() {
                protected void initChannel(Channel client) {
                    relay(client, server);
                }
            })
            .bind("127.0.0.1", Integer.parseInt(args[0]))
            .sync();
    }

    static void loadVia(ProtocolVersion serverVersion) {
        var platform = new UserConnectionViaVersionPlatform(new File(".")) {
            public Logger createLogger(String name) {
                return Logger.getLogger(name);
            }

            // In this platform, `check-for-updates: false` in the file has no effect.
            protected AbstractViaConfig createConfig() {
                return new AbstractViaConfig(new File("viaversion.yml"), getLogger()) {
                    public boolean isCheckForUpdates() {
                        return false;
                    }
                };
            }

            public String getPlatformName() {
                return "ViaRelay";
            }

            public String getPlatformVersion() {
                return "1";
            }
        };
        ViaManagerImpl.initAndLoad(platform, new NoopInjector(), new ViaCommandHandler(false),
            ViaPlatformLoader.NOOP, ViaBackwardsPlatformImpl::new, ViaRewindPlatformImpl::new);
        Via.getManager().getProviders().use(VersionProvider.class, connection -> serverVersion);
    }

    static void relay(Channel client, InetSocketAddress address) {
        var toServer = new ServerSide(client);
        ChannelFuture connecting = new Bootstrap()
            .group(client.eventLoop())
            .channel(NioSocketChannel.class)
            .handler(new ChannelInitializer<>() {
                protected void initChannel(Channel server) {
                    framed(server).addLast(toServer);
                }
            })
            .connect(address)
            .addListener(done -> client.config().setAutoRead(true));
        UserConnection user = ViaChannelInitializer.createUserConnection(client, false);
        framed(client)
            .addLast(ViaDecodeHandler.NAME, new ViaDecodeHandler(user))
            .addLast(ViaEncodeHandler.NAME, new ViaEncodeHandler(user))
            .addLast(new Side(connecting.channel()) {
                protected void channelRead0(ChannelHandlerContext context, ByteBuf packet) {
                    other.writeAndFlush(toServer.wrap(packet));
                }
            });
    }

    /** Minecraft frames its packets as Protocol Buffers does. */
    static ChannelPipeline framed(Channel channel) {
        return channel.pipeline()
            .addLast(new ProtobufVarint32FrameDecoder(), new ProtobufVarint32LengthFieldPrepender());
    }

    abstract static class Side extends SimpleChannelInboundHandler<ByteBuf> {
        final Channel other;

        Side(Channel other) {
            this.other = other;
        }

        public void channelInactive(ChannelHandlerContext context) {
            other.close();
        }

        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (!(cause instanceof IOException)) cause.printStackTrace();
            context.close();
        }
    }

    /** Compression ends here, as it does at a proxy. */
    static class ServerSide extends Side {
        static final int LOGIN_FINISHED = 2, LOGIN_COMPRESSION = 3;
        boolean isLoggedIn, isCompressed;

        ServerSide(Channel client) {
            super(client);
        }

        ByteBuf wrap(ByteBuf packet) {
            ByteBuf header = Unpooled.buffer().writeZero(isCompressed ? 1 : 0);
            return header.writeBytes(packet);
        }

        protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) throws IOException {
            ByteBuf packet = frame.retain();
            if (isCompressed && Types.VAR_INT.readPrimitive(frame) > 0) {
                try (var stream = new InflaterInputStream(new ByteBufInputStream(frame, true))) {
                    packet = Unpooled.wrappedBuffer(stream.readAllBytes());
                }
            }
            int id = packet.getByte(packet.readerIndex());
            if (!isLoggedIn && id == LOGIN_COMPRESSION) {
                isCompressed = true;
                packet.release();
                return;
            }
            isLoggedIn |= id == LOGIN_FINISHED;
            other.writeAndFlush(packet).addListener(written -> {
                Throwable cause = written.cause();
                if (cause instanceof CodecException && !(cause instanceof CancelCodecException)) {
                    cause.printStackTrace();
                }
            });
        }
    }
}
