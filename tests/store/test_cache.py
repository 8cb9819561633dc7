from bot.store import cache


async def test_cache_evicts_by_size_without_data_loss(harness, ann, monkeypatch):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 1500)
    channels = [harness.guild.create_text_channel(f"table-{number}") for number in range(8)]
    for channel in channels:
        await ann("/character create name:Moth stats:agility 5, pistols 4, edge 2", channel=channel)
        await ann("/roll pool:pistols", channel=channel)
        assert 0 < harness.env.bot.store.tables._cache.size_bytes <= 1500
    assert sum(len(row[-1]) for row in harness.dump_database()["state"]) > 3000
    assert "9 dice" in (await ann("/roll pool:pistols", channel=channels[0])).text


async def test_copies_loaded_after_restart_change_independently(harness, gm):
    await gm("/init add name:Ganger count:3 stats:body 3, agility 4, reaction 3, intuition 3, pistols 2")
    await harness.restart_bot()
    await gm("/character set stats:agility 6 character:Ganger 2")
    response_texts = [
        (await gm(f"/roll pool:pistols character:Ganger {number}")).text for number in (1, 2, 3)
    ]
    assert ["8 dice" in text for text in response_texts] == [False, True, False]


async def test_interned_skills_change_independently_after_restart(harness, gm):
    for name, pistols in (("Ash", 2), ("Birch", 2), ("Cedar", 4)):
        await gm(f"/character create name:{name} stats:agility {len(name)}, clubs 1, pistols {pistols}")
    await harness.restart_bot()
    await gm("/character set stats:clubs 3 character:Ash")
    cases = [("pistols", "Ash", 5), ("pistols", "Birch", 7), ("pistols", "Cedar", 9), ("clubs", "Birch", 6)]
    for skill, name, expected_dice_count in cases:
        assert f"{expected_dice_count} dice" in (await gm(f"/roll pool:{skill} character:{name}")).text


def test_busy_tables_are_retained_until_idle(monkeypatch):
    table_cache = cache.TableCache()

    def count_misses(table_ids):
        missed_count = 0
        for table_id in table_ids:
            if not table_cache.find_table(table_id):
                table_cache.put_table(table_id, cache.CachedTable({}, 1, {}))
                missed_count += 1
        return missed_count

    assert count_misses(range(500)) == 500 and table_cache.size_bytes == cache.MAX_CACHED_TABLES
    count_misses(range(500))
    assert count_misses(range(500)) == 0
    monkeypatch.setattr(cache, "BUSY_SECONDS", 0)
    count_misses([500])
    assert table_cache.size_bytes == cache.MAX_CACHED_TABLES


def test_table_evicted_during_its_action_is_never_served_stale(monkeypatch):
    table_cache = cache.TableCache()
    for table_id in range(cache.MAX_CACHED_TABLES + 1):  # Evicts table 0.
        table_cache.put_table(table_id, cache.CachedTable({}, 1, {}))
    table_cache.put_table(0, cache.CachedTable({"old": {}}, 1, {}))
    table_cache.find_table(0)
    table_cache.put_table(0, cache.CachedTable({"new": {}}, 1, {}))
    monkeypatch.setattr(cache, "BUSY_SECONDS", 0)
    table_cache.put_table(1000, cache.CachedTable({}, 1, {}))
    assert table_cache.find_table(0).rows == {"new": {}}
