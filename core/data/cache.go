package data

import (
	"slices"
	"sync"
)

// Racing runs share their data, and a hand-built network is rebuilt on the same data at every frame of a drag.
const (
	cachedSets   = 4
	cachedValues = 2_000_000 // in each set
)

type cacheKey struct {
	written string
	seed    uint64
	loss    string
}

type cacheEntry struct {
	key cacheKey
	set *Set
}

// cache holds the sets built last, oldest first.
type cache struct {
	mutex   sync.Mutex
	entries []cacheEntry
}

var recent cache

func (c *cache) find(key cacheKey) *Set {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := slices.IndexFunc(c.entries, func(e cacheEntry) bool { return e.key == key }); i >= 0 {
		return c.entries[i].set
	}
	return nil
}

// forget empties the cache. A key holds the name of a file and not its contents, so call it when those change.
func (c *cache) forget() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.entries = nil
}

func (c *cache) keep(key cacheKey, set *Set) {
	if len(set.Train.X)+len(set.Test.X) > cachedValues {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.entries) == cachedSets {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	c.entries = append(c.entries, cacheEntry{key, set})
}
