//! `azalea-player NAME PORT` joins a server on loopback, takes one order a line on standard input,
//! and prints what it hears and does. azalea logs whatever it cannot read.

use azalea::{
    BlockPos, Vec3, WalkDirection,
    buf::AzBufVar,
    connection::RawConnection,
    container::ContainerHandleRef,
    core::entity_id::MinecraftEntityId,
    ecs::prelude::{Component, Entity},
    entity::{Position, inventory::Inventory},
    local_player::WorldHolder,
    pathfinder::goals::RadiusGoal,
    player::GameProfileComponent,
    prelude::*,
    protocol::packets::{Packet, ProtocolPacket, VERSION_NAME, game::ServerboundAttack},
    registry::builtin::BlockKind,
};
use tokio::io::{AsyncBufReadExt, BufReader, stdin};

#[tokio::main]
async fn main() -> AppExit {
    let arguments: Vec<String> = std::env::args().collect();
    println!("version: {VERSION_NAME}");
    ClientBuilder::new()
        .set_handler(handle)
        .reconnect_after(None)
        .start(
            Account::offline(&arguments[1]),
            format!("127.0.0.1:{}", arguments[2]),
        )
        .await
}

async fn handle(bot: Client, event: Event, _: azalea::NoState) {
    match event {
        Event::Init => take_orders(bot).await,
        Event::Spawn => println!("spawned"),
        Event::Chat(chat) => println!("heard: {}", chat.message()),
        Event::Disconnect(reason) => {
            println!("disconnected: {}", reason.unwrap_or_default());
            std::process::exit(1);
        }
        _ => {}
    }
}

async fn take_orders(bot: Client) {
    let mut lines = BufReader::new(stdin()).lines();
    while let Some(line) = lines.next_line().await.unwrap() {
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("say", text) => bot.chat(text),
            ("loot", _) => loot(&bot).await,
            ("hunt", name) => hunt(&bot, name).await,
            _ => panic!("unknown order: {line}"),
        }
    }
}

/// Walks to the nearest chest in the chunks that it was sent, and takes the first stack.
async fn loot(bot: &Client) {
    let world = component::<WorldHolder>(bot, bot.entity).unwrap().shared;
    let here = position(bot, bot.entity).unwrap();
    let chest: BlockPos = world
        .read()
        .find_block(here, &BlockKind::Chest.into())
        .unwrap();
    bot.goto(RadiusGoal::new(chest.center(), 3.)).await;
    println!(
        "walked: {:.1}",
        position(bot, bot.entity).unwrap().distance_to(here)
    );

    bot.look_at(chest.center());
    bot.wait_ticks(2).await;
    bot.block_interact(chest);
    loop {
        bot.wait_ticks(1).await;
        let window = ContainerHandleRef::new(inventory(bot).id, bot.clone());
        let stacks = inventory(bot).container_menu.map(|menu| menu.contents());
        if let Some(slot) = stacks.and_then(|all| all.iter().position(|each| each.is_present())) {
            window.shift_click(slot);
            bot.wait_ticks(2).await;
            window.close();
            break;
        }
    }
    bot.wait_ticks(2).await;
    let items = inventory(bot).inventory_menu.slots();
    let slot = items.iter().position(|each| each.is_present()).unwrap();
    bot.set_selected_hotbar_slot((slot - 36) as u8);
    println!("took: {}", items[slot].kind());
}

/// Chases and hits a player for as long as they can be seen.
async fn hunt(bot: &Client, name: &str) {
    let prey = {
        let mut ecs = bot.ecs.write();
        let mut players = ecs.query::<(Entity, &GameProfileComponent)>();
        players
            .iter(&ecs)
            .find(|(_, profile)| profile.name == name)
            .unwrap()
            .0
    };
    while let Some(target) = position(bot, prey) {
        let is_far = target.distance_to(position(bot, bot.entity).unwrap()) > 2.5;
        bot.look_at(target.up(1.));
        bot.walk(if is_far {
            WalkDirection::Forward
        } else {
            WalkDirection::None
        });
        if !is_far {
            attack(bot, prey);
        }
        bot.wait_ticks(if is_far { 1 } else { 13 }).await;
    }
    bot.walk(WalkDirection::None);
}

fn attack(bot: &Client, prey: Entity) {
    if VERSION_NAME != "26.1" {
        return bot.attack(prey);
    }
    // azalea 0.16.0 writes the id as four bytes, where Minecraft has a VarInt.
    let entity_id = component::<MinecraftEntityId>(bot, prey).unwrap();
    let mut packet = vec![ServerboundAttack { entity_id }.into_variant().id() as u8];
    entity_id.0.azalea_write_var(&mut packet).unwrap();
    let mut ecs = bot.ecs.write();
    let mut connection = ecs.get_mut::<RawConnection>(bot.entity).unwrap();
    connection.net_conn().unwrap().write_raw(&packet).unwrap();
}

// azalea's own getters change from release to release; its components do not.
fn component<T: Component + Clone>(bot: &Client, entity: Entity) -> Option<T> {
    bot.ecs.read().get::<T>(entity).cloned()
}

fn position(bot: &Client, entity: Entity) -> Option<Vec3> {
    component::<Position>(bot, entity).map(|position| *position)
}

fn inventory(bot: &Client) -> Inventory {
    component(bot, bot.entity).unwrap()
}
